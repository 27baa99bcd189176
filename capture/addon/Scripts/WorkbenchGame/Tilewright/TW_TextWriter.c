//! Writes a text file, and tells at the end whether all of it reached the disk.
class TW_TextWriter
{
	protected string m_sPath;
	protected ref FileHandle m_File;
	protected int m_iExpectedBytes;

	void TW_TextWriter(string path, FileMode mode)
	{
		m_sPath = path;
		if (mode == FileMode.APPEND)
			m_iExpectedBytes = TW_Files.SizeInBytes(path);

		m_File = FileIO.OpenFile(path, mode);
	}

	void Write(string text)
	{
		if (!m_File)
			return;

		m_File.Write(text);
		m_iExpectedBytes += text.Length();
	}

	void WriteLine(string text)
	{
		Write(text + "\n");
	}

	//! The engine's Close reports nothing, so a full disk shows only in the file's size.
	bool Close()
	{
		if (!m_File)
			return false;

		m_File.Close();
		m_File = null;
		return TW_Files.SizeInBytes(m_sPath) >= m_iExpectedBytes;
	}
}
