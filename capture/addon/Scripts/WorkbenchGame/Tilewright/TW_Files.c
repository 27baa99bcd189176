class TW_Files
{
	//! One level at a time, since MakeDirectory is reported not to make parents. A failure shows when a file is written.
	static void MakeFolders(string folder)
	{
		int slash = folder.IndexOf("/");
		while (slash >= 0)
		{
			if (slash > 0)
				FileIO.MakeDirectory(folder.Substring(0, slash));

			slash = folder.IndexOfFrom(slash + 1, "/");
		}

		FileIO.MakeDirectory(folder);
	}

	//! A folder as typed in a setting, with forward slashes and none at the end.
	static string TidyFolder(string setting)
	{
		string folder = setting.Trim();
		folder.Replace("\\", "/");
		while (folder.EndsWith("/"))
		{
			folder = folder.Substring(0, folder.Length() - 1);
		}

		// MakeScreenshot takes a relative path to be in the profile, so the other files must go there too.
		if (!folder.Contains(":"))
			return "$profile:" + folder;

		return folder;
	}

	//! 0 for a file that is missing or cannot be opened.
	static int SizeInBytes(string path)
	{
		if (!FileIO.FileExists(path))
			return 0;

		FileHandle file = FileIO.OpenFile(path, FileMode.READ);
		if (!file)
			return 0;

		int bytes = file.GetLength();
		file.Close();
		return bytes;
	}
}
