//! Where the camera really was for each screenshot.
class TW_CameraLog
{
	static const string FILE_NAME = "cameras.log";
	static const string FORMAT = "tilewright-cameras";
	static const string FORMAT_VERSION = "1";
	static const string CAMERA = "camera";

	protected static const int RETRY_MS = 100;
	protected static const int RETRIES = 150;

	protected string m_sPath;
	protected string m_sPrefix;

	void TW_CameraLog(string folder, string prefix)
	{
		m_sPath = folder + "/" + FILE_NAME;
		m_sPrefix = prefix;
	}

	//! The file is closed each time, so that a crash loses nothing and `build --watch` can read it. A reader
	//! or a virus scanner may hold it for a moment, so opening and checking it are retried. The line is written once.
	bool Append(TW_Shot shot, vector position, int screenWidth, int screenHeight)
	{
		TW_TextWriter writer = OpenAtEnd();
		for (int opens = 0; opens < RETRIES && !writer.IsOpen(); opens++)
		{
			Sleep(RETRY_MS);
			writer = OpenAtEnd();
		}

		if (!writer.IsOpen())
			return false;

		string planned = string.Format("%1 %2 %3", m_sPrefix, shot.m_iX, shot.m_iZ);
		string actual = string.Format("%1 %2 %3", Metres(position[0]), Metres(position[1]), Metres(position[2]));
		writer.WriteLine(string.Format("%1 %2 %3 %4 %5", CAMERA, planned, actual, screenWidth, screenHeight));
		bool isOnDisk = writer.Close();
		for (int checks = 0; checks < RETRIES && !isOnDisk; checks++)
		{
			Sleep(RETRY_MS);
			isOnDisk = writer.IsOnDisk();
		}

		return isOnDisk;
	}

	//! Only a missing log is opened with WRITE: one that is locked for a moment must not be emptied.
	protected TW_TextWriter OpenAtEnd()
	{
		FileMode mode = FileMode.WRITE;
		if (FileIO.FileExists(m_sPath))
			mode = FileMode.APPEND;

		bool isEmpty = TW_Files.SizeInBytes(m_sPath) == 0;
		TW_TextWriter writer = new TW_TextWriter(m_sPath, mode);
		if (isEmpty)
			writer.WriteLine(FORMAT + " " + FORMAT_VERSION);

		return writer;
	}

	protected string Metres(float metres)
	{
		return metres.ToString(-1, 3);
	}
}
