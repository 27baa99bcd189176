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

	bool IsOpen()
	{
		return m_File != null;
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
		return IsOnDisk();
	}

	//! Also false while another program keeps the file from being read.
	bool IsOnDisk()
	{
		return TW_Files.SizeInBytes(m_sPath) >= m_iExpectedBytes;
	}
}
