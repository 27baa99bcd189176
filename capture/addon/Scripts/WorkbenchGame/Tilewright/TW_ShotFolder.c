//! Where screenshots go, and what they are called.
class TW_ShotFolder
{
	static const string PNG_ENDING = ".png";
	static const string BMP_ENDING = ".bmp";
	static const string CROP_ENDING = "_tile.png";
	static const string MARKER_ENDING = ".done";

	protected string m_sFolder;
	protected string m_sPrefix;

	void TW_ShotFolder(string folder, string prefix)
	{
		m_sFolder = folder;
		m_sPrefix = prefix;
	}

	//! Without an ending, which the engine adds to a screenshot.
	string StemOf(TW_Shot shot)
	{
		return string.Format("%1/%2/%3_%2_%4", m_sFolder, shot.m_iX, m_sPrefix, shot.m_iZ);
	}

	bool Has(TW_Shot shot)
	{
		string stem = StemOf(shot);
		return FileIO.FileExists(stem + PNG_ENDING) || FileIO.FileExists(stem + BMP_ENDING) || IsCropped(stem);
	}

	//! A full disk can leave an empty file. `build --watch` may have taken the screenshot already.
	bool HasReceived(TW_Shot shot)
	{
		string stem = StemOf(shot);
		if (TW_Files.SizeInBytes(stem + PNG_ENDING) > 0 || TW_Files.SizeInBytes(stem + BMP_ENDING) > 0)
			return true;

		return IsCropped(stem);
	}

	//! An old screenshot is removed, or it would pass for the new one.
	void MakeRoomFor(TW_Shot shot)
	{
		TW_Files.MakeFolders(string.Format("%1/%2", m_sFolder, shot.m_iX));
		if (!shot.m_bIsReshoot)
			return;

		string stem = StemOf(shot);
		Remove(stem + PNG_ENDING);
		Remove(stem + BMP_ENDING);
	}

	protected bool IsCropped(string stem)
	{
		return FileIO.FileExists(stem + CROP_ENDING) || FileIO.FileExists(stem + MARKER_ENDING);
	}

	protected void Remove(string path)
	{
		if (FileIO.FileExists(path))
			FileIO.DeleteFile(path);
	}
}
