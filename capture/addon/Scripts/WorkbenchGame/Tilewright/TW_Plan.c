//! The plan that `tilewright capture plan` writes.
class TW_Plan
{
	static const string FORMAT = "tilewright-plan";
	static const string FORMAT_VERSION = "1";
	static const string PREFIX = "prefix";
	static const string STEP = "step";
	static const string ALTITUDE = "altitude";
	static const string FOV = "fov";
	static const string SCREEN = "screen";
	static const string FAR_PLANE = "far-plane";
	static const string EXPOSURE = "exposure";
	static const string HOLD_MS = "hold-ms";
	static const string SHOT = "shot";
	static const string RESHOOT = "reshoot";
	static const string END = "end";

	string m_sPrefix;
	float m_fStep;
	float m_fAltitude;
	float m_fFov;
	int m_iScreenWidth;
	int m_iScreenHeight;
	float m_fFarPlane;
	float m_fExposure;
	int m_iHoldMs;
	int m_iLongestWaitMs;
	ref array<ref TW_Shot> m_aShots = {};

	protected string m_sVersion;
	protected int m_iStatedCount = -1;

	//! Null, after telling the user, unless the plan is whole.
	static TW_Plan Read(string path)
	{
		FileHandle file = FileIO.OpenFile(path, FileMode.READ);
		if (!file)
		{
			TW_Report.Failure(string.Format("Cannot open the plan %1. Write it with: tilewright capture plan", path));
			return null;
		}

		TW_Plan plan = new TW_Plan();
		string line;
		while (file.ReadLine(line) >= 0)
		{
			plan.TakeLine(line.Trim());
		}

		file.Close();

		string fault = plan.FindFault();
		if (fault.IsEmpty())
			return plan;

		TW_Report.Failure(string.Format("Cannot use %1: %2. Write it again with: tilewright capture plan", path, fault));
		return null;
	}

	//! A line with another key is for tilewright alone, and is passed over. So is one with too few words, which
	//! FindFault then misses.
	protected void TakeLine(string line)
	{
		array<string> words = {};
		line.Split(" ", words, true);
		if (words.Count() < 2)
			return;

		string key = words[0];
		string first = words[1];
		if (key == SHOT || key == RESHOOT)
			TakeShot(words);
		else if (key == SCREEN)
			TakeScreen(words);
		else if (key == FORMAT)
			m_sVersion = first;
		else if (key == PREFIX)
			m_sPrefix = first;
		else if (key == STEP)
			m_fStep = first.ToFloat();
		else if (key == ALTITUDE)
			m_fAltitude = first.ToFloat();
		else if (key == FOV)
			m_fFov = first.ToFloat();
		else if (key == FAR_PLANE)
			m_fFarPlane = first.ToFloat();
		else if (key == EXPOSURE)
			m_fExposure = first.ToFloat();
		else if (key == HOLD_MS)
			m_iHoldMs = first.ToInt();
		else if (key == END)
			m_iStatedCount = first.ToInt();
	}

	protected void TakeScreen(array<string> words)
	{
		if (words.Count() < 3)
			return;

		m_iScreenWidth = words[1].ToInt();
		m_iScreenHeight = words[2].ToInt();
	}

	protected void TakeShot(array<string> words)
	{
		if (words.Count() < 4)
			return;

		TW_Shot shot = new TW_Shot();
		shot.m_bIsReshoot = words[0] == RESHOOT;
		shot.m_iX = words[1].ToInt();
		shot.m_iZ = words[2].ToInt();
		shot.m_iWaitMs = words[3].ToInt();
		m_aShots.Insert(shot);

		if (shot.m_iWaitMs > m_iLongestWaitMs)
			m_iLongestWaitMs = shot.m_iWaitMs;
	}

	protected string FindFault()
	{
		if (m_sVersion.IsEmpty())
			return "it is not a plan";

		if (m_sVersion != FORMAT_VERSION)
			return string.Format("it has version %1, and this addon reads version %2", m_sVersion, FORMAT_VERSION);

		if (m_iStatedCount < 0)
			return "its end line is missing, so it may be cut off";

		if (m_iStatedCount != m_aShots.Count())
			return string.Format("it has %1 positions, and its end line says %2", m_aShots.Count(), m_iStatedCount);

		if (m_sPrefix.IsEmpty() || m_iScreenWidth <= 0 || m_iScreenHeight <= 0)
			return "it needs a prefix and a screen";

		if (m_fAltitude <= 0 || m_fFov <= 0 || m_fFarPlane <= 0)
			return "it needs an altitude, a fov and a far-plane above 0";

		return string.Empty;
	}
}
