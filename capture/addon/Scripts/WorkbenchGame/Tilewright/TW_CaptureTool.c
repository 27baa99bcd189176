[WorkbenchToolAttribute(name: "Tilewright Capture", description: "Takes the screenshots of a plan. Escape stops it.", wbModules: { "WorldEditor" }, awesomeFontCode: 0xF030)]
class TW_CaptureTool : WorldEditorTool
{
	[Attribute(defvalue: "$profile:tilewright/plan.txt", desc: "The file that tilewright capture plan wrote")]
	protected string m_sPlanFile;

	[Attribute(defvalue: "$profile:tilewright/shots", desc: "Where the screenshots and the camera log go")]
	protected string m_sScreenshotFolder;

	[Attribute(defvalue: "5", desc: "Time to press F11 for full screen", params: "0 60")]
	protected int m_iCountdownSeconds;

	[Attribute(defvalue: "0", desc: "Start even if the viewport is not the size that was planned for")]
	protected bool m_bAllowOtherScreen;

	[Attribute(defvalue: "1", desc: "Shoot at noon under a clear sky, without fog or wind, and put the weather back afterwards")]
	protected bool m_bSetClearNoon;

	[Attribute(defvalue: "1", desc: "Before each screenshot, wait until the engine has loaded the ground in view")]
	protected bool m_bWaitForPreload;

	protected ref TW_Capture m_Capture;

	[ButtonAttribute("Start")]
	protected void StartCapture()
	{
		if (m_Capture)
			return;

		TW_Terrain terrain = TW_Terrain.OfOpenWorld(m_API);
		if (!terrain)
			return;

		TW_Plan plan = TW_Plan.Read(m_sPlanFile);
		if (!plan)
			return;

		m_Capture = new TW_Capture(m_API, plan, terrain, TW_Files.TidyFolder(m_sScreenshotFolder));
		m_Capture.Run(m_iCountdownSeconds, m_bAllowOtherScreen, m_bSetClearNoon, m_bWaitForPreload);
		m_Capture = null;
	}

	[ButtonAttribute("Stop")]
	protected void StopCapture()
	{
		if (m_Capture)
			m_Capture.Stop("You stopped the capture.");
	}

	override void OnKeyPressEvent(KeyCode key, bool isAutoRepeat)
	{
		if (key == KeyCode.KC_ESCAPE)
			StopCapture();
	}

	//! Escape reaches only the active tool.
	override void OnDeActivate()
	{
		if (m_Capture)
			m_Capture.Stop("Another tool was chosen.");
	}

	override void OnBeforeUnloadWorld()
	{
		if (m_Capture)
			m_Capture.StopForClosingWorld();
	}
}
