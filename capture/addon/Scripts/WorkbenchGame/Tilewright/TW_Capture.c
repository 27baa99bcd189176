//! One run through a plan. The editor runs on during each Sleep, which is when Stop can be called.
class TW_Capture
{
	protected static const int FILE_POLL_MS = 50;
	protected static const int FILE_TIMEOUT_MS = 20000;
	protected static const int PRELOAD_POLL_MS = 50;
	protected static const int AFTER_PRELOAD_MS = 200;

	protected WorldEditorAPI m_API;
	protected ref TW_Plan m_Plan;
	protected ref TW_Terrain m_Terrain;
	protected ref TW_Camera m_Camera;
	protected ref TW_Weather m_Weather = new TW_Weather();
	protected ref TW_Preload m_Preload;
	protected ref TW_ShotFolder m_Folder;
	protected ref TW_CameraLog m_Log;
	protected int m_iScreenWidth;
	protected int m_iScreenHeight;
	protected string m_sStopReason;

	void TW_Capture(WorldEditorAPI api, TW_Plan plan, TW_Terrain terrain, string folder)
	{
		m_API = api;
		m_Plan = plan;
		m_Terrain = terrain;
		m_Camera = new TW_Camera(api);
		m_Folder = new TW_ShotFolder(folder, plan.m_sPrefix);
		m_Log = new TW_CameraLog(folder, plan.m_sPrefix);
	}

	void Run(int countdownSeconds, bool allowOtherScreen, bool setClearNoon, bool waitForPreload)
	{
		array<ref TW_Shot> shots = {};
		CollectPending(shots);
		if (shots.IsEmpty())
		{
			TW_Report.Success("Every position of the plan has been shot already.");
			return;
		}

		TW_Report.Note(string.Format("%1 of %2 positions, %3 m apart, are left.", shots.Count(), m_Plan.m_aShots.Count(), m_Plan.m_fStep));

		// The weather comes first, so that the light settles during the countdown.
		if (setClearNoon)
			BorrowWeather();

		CountDown(countdownSeconds);
		AdoptScreen(allowOtherScreen);
		if (waitForPreload && !IsStopped())
			m_Preload = new TW_Preload(m_Plan, m_iScreenWidth, m_iScreenHeight);

		TW_Progress progress = new TW_Progress(shots.Count());
		foreach (TW_Shot shot : shots)
		{
			if (IsStopped() || !Shoot(shot))
				break;

			progress.CountShot();
		}

		if (m_Camera)
			m_Camera.Restore();

		string summary = progress.Summary() + ReturnWeather() + PreloadRemark();
		if (IsStopped())
			TW_Report.Failure(string.Format("%1 %2 Start again to go on.", m_sStopReason, summary));
		else
			TW_Report.Success(summary + " Check the screenshots with: tilewright capture status");
	}

	//! The first reason is kept.
	void Stop(string reason)
	{
		if (!IsStopped())
			m_sStopReason = reason;
	}

	//! The camera goes with its world, and must not be restored in another.
	void StopForClosingWorld()
	{
		Stop("The world was closed.");
		m_Camera = null;
	}

	protected bool IsStopped()
	{
		return !m_sStopReason.IsEmpty();
	}

	//! The start and each gap are jumps that the plan could not foresee, so they get its longest wait.
	protected void CollectPending(array<ref TW_Shot> pending)
	{
		bool isJump = true;
		foreach (TW_Shot shot : m_Plan.m_aShots)
		{
			if (!shot.m_bIsReshoot && m_Folder.Has(shot))
			{
				isJump = true;
				continue;
			}

			if (isJump)
				shot.m_iWaitMs = m_Plan.m_iLongestWaitMs;

			isJump = false;
			pending.Insert(shot);
		}
	}

	//! A capture takes hours, so it does not start in the wrong light.
	protected void BorrowWeather()
	{
		string failed = m_Weather.SetClearNoon(m_API.GetWorld());
		if (failed.IsEmpty())
			TW_Report.Note("It is noon, clear and still until the capture ends.");
		else
			Stop(string.Format("Could not set %1. Choose the time and the weather by hand, and untick Set Clear Noon.", failed));
	}

	//! Returns a sentence for the user if some of the weather stays changed.
	protected string ReturnWeather()
	{
		string failed = m_Weather.Restore();
		if (failed.IsEmpty())
			return string.Empty;

		return string.Format(" Could not put back %1. Reopen the world to do so; its files are unchanged.", failed);
	}

	protected string PreloadRemark()
	{
		if (m_Preload && m_Preload.IsGivenUp())
			return " The preload kept running out of time and was given up, so look for trees that had not loaded.";

		return string.Empty;
	}

	//! Full screen hides the Start button, so the user needs time to switch after pressing it.
	protected void CountDown(int seconds)
	{
		for (int left = seconds; left > 0 && !IsStopped(); left--)
		{
			TW_Report.Note(string.Format("Starting in %1 s. Press F11 for full screen, or Escape to stop.", left));
			Sleep(1000);
		}
	}

	protected void AdoptScreen(bool allowOtherScreen)
	{
		m_iScreenWidth = m_API.GetScreenWidth();
		m_iScreenHeight = m_API.GetScreenHeight();
		if (allowOtherScreen || IsScreen(m_Plan.m_iScreenWidth, m_Plan.m_iScreenHeight))
			return;

		string sizes = string.Format("The viewport is %1x%2, and the plan is for %3x%4.", m_iScreenWidth, m_iScreenHeight, m_Plan.m_iScreenWidth, m_Plan.m_iScreenHeight);
		Stop(sizes + " Press F11 during the countdown, plan for this size, or tick Allow Other Screen.");
	}

	protected bool IsScreen(int width, int height)
	{
		return m_API.GetScreenWidth() == width && m_API.GetScreenHeight() == height;
	}

	//! False, with the run stopped, unless the screenshot was written.
	protected bool Shoot(TW_Shot shot)
	{
		float surface = m_Terrain.SurfaceHeight(shot.m_iX, shot.m_iZ);
		m_Camera.LookDownFrom(Vector(shot.m_iX, surface + m_Plan.m_fAltitude, shot.m_iZ), m_Plan);
		Settle(Vector(shot.m_iX, surface, shot.m_iZ), shot.m_iWaitMs);
		if (!IsReady())
			return false;

		// Logged first, so that no screenshot is without its line when `build --watch` sees it.
		m_Folder.MakeRoomFor(shot);
		if (!m_Log.Append(shot, m_Camera.TruePosition(), m_iScreenWidth, m_iScreenHeight))
			Stop(string.Format("Could not write %1. Another program may hold it open, or the disk may be full.", TW_CameraLog.FILE_NAME));

		// The editor ran on if the log had to be retried.
		if (!IsReady())
			return false;

		string stem = m_Folder.StemOf(shot);
		if (!System.MakeScreenshot(stem) || !HoldStill(shot))
			return StopForUnwritten(stem);

		return true;
	}

	//! The preload runs during the plan's wait, so it costs time only where it outlasts that.
	protected void Settle(vector ground, int waitMs)
	{
		if (m_Preload)
			m_Preload.Begin(m_API.GetWorld(), ground);

		int startMs = System.GetTickCount();
		bool hasWaited;
		while (m_Preload && !IsStopped() && m_Preload.IsLoading())
		{
			Sleep(PRELOAD_POLL_MS);
			hasWaited = true;
		}

		int leftMs = waitMs - (System.GetTickCount() - startMs);
		if (hasWaited && leftMs < AFTER_PRELOAD_MS)
			leftMs = AFTER_PRELOAD_MS;

		if (leftMs > 0)
			Sleep(leftMs);
	}

	protected bool IsReady()
	{
		if (!IsScreen(m_iScreenWidth, m_iScreenHeight))
			Stop(string.Format("The viewport is no longer %1x%2.", m_iScreenWidth, m_iScreenHeight));

		return !IsStopped();
	}

	//! Escape does not cut this short: restoring the camera now would put the wrong view in the file.
	protected bool HoldStill(TW_Shot shot)
	{
		Sleep(m_Plan.m_iHoldMs);
		for (int waitedMs = 0; waitedMs < FILE_TIMEOUT_MS; waitedMs += FILE_POLL_MS)
		{
			if (m_Folder.HasReceived(shot))
				return true;

			Sleep(FILE_POLL_MS);
		}

		return false;
	}

	protected bool StopForUnwritten(string name)
	{
		Stop(string.Format("Could not write %1. The disk may be full, or the editor may have stopped drawing.", name));
		return false;
	}
}
