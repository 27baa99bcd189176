[WorkbenchToolAttribute(name: "Tilewright Export", description: "Writes the world's points, extent, heights and map data.", wbModules: { "WorldEditor" }, awesomeFontCode: 0xF56E)]
class TW_ExportTool : WorldEditorTool
{
	[Attribute(defvalue: "$profile:tilewright", desc: "Where the files go")]
	protected string m_sExportFolder;

	[Attribute(defvalue: "", desc: "The name to give to --map. If empty, that of the world's file")]
	protected string m_sMapName;

	[Attribute(defvalue: "4", desc: "Metres between heights", params: "1 100")]
	protected int m_iCellSize;

	[ButtonAttribute("Export points")]
	protected void WritePointsFile()
	{
		TW_Terrain terrain = TW_Terrain.OfOpenWorld(m_API);
		if (!terrain)
			return;

		TW_PointsFile points = new TW_PointsFile();
		TW_PointFinder finder = new TW_PointFinder(terrain, points);
		finder.Search(m_API.GetWorld());

		string path = PreparePath(TW_PointsFile.FILE_NAME);
		if (points.Write(path))
			TW_Report.Success(string.Format("Wrote %1 points to %2.", points.Count(), path));
		else
			ReportUnwritten(path);
	}

	[ButtonAttribute("Export terrain")]
	protected void WriteTerrainFiles()
	{
		TW_Terrain terrain = TW_Terrain.OfOpenWorld(m_API);
		if (!terrain)
			return;

		TW_HeightsFile heights = new TW_HeightsFile(terrain, Math.ClampInt(m_iCellSize, 1, 100));
		if (heights.IsTooLarge())
		{
			TW_Report.Failure("That would be more heights than tilewright reads. Choose a larger Cell Size.");
			return;
		}

		string name = ChosenMapName();
		string mapsPath = PreparePath(TW_MapsFile.FILE_NAME);
		string heightsPath = PreparePath(TW_HeightsFile.FILE_NAME);
		if (!TW_MapsFile.Write(mapsPath, name, terrain))
			ReportUnwritten(mapsPath);
		else if (!heights.Write(heightsPath))
			ReportUnwritten(heightsPath);
		else
			TW_Report.Success(string.Format("Wrote the map %1 to %2, and its heights to %3.", name, mapsPath, heightsPath));
	}

	[ButtonAttribute("Export map data")]
	protected void WriteMapDataFiles()
	{
		if (!TW_Terrain.OfOpenWorld(m_API))
			return;

		string setting = PrepareFolder();
		string folder = setting;
		if (!FilePath.IsAbsolutePath(setting) && !Workbench.GetAbsolutePath(setting, folder, false))
		{
			ReportUnwritten(setting);
			return;
		}

		string worldPath;
		m_API.GetWorldPath(worldPath);
		TW_MapData mapData = new TW_MapData(folder, worldPath);
		TW_Report.Note("Exporting the map data. The editor does not respond until that is done.");

		// Neither file needs the other, so both are tried.
		string vectorsFault = mapData.WriteVectors();
		string pictureFault = mapData.WriteShadedMap();
		string outcome = OutcomeOf("the .topo file", folder, vectorsFault) + " " + OutcomeOf("the shaded map", folder, pictureFault);
		if (vectorsFault.IsEmpty() && pictureFault.IsEmpty())
			TW_Report.Success(outcome);
		else
			TW_Report.Failure(outcome);
	}

	protected string OutcomeOf(string what, string folder, string fault)
	{
		if (fault.IsEmpty())
			return string.Format("Wrote %1 to %2.", what, folder);

		return string.Format("Could not write %1. %2", what, fault);
	}

	protected string ChosenMapName()
	{
		string name = m_sMapName.Trim();
		if (name.IsEmpty())
		{
			string worldPath;
			m_API.GetWorldPath(worldPath);
			name = FilePath.StripExtension(FilePath.StripPath(worldPath));
		}

		// A world that was never saved has no file.
		if (name.IsEmpty())
			return "world";

		name.ToLower();
		return name;
	}

	protected string PrepareFolder()
	{
		string folder = TW_Files.TidyFolder(m_sExportFolder);
		TW_Files.MakeFolders(folder);
		return folder;
	}

	protected string PreparePath(string fileName)
	{
		return PrepareFolder() + "/" + fileName;
	}

	protected void ReportUnwritten(string path)
	{
		TW_Report.Failure(string.Format("Could not write %1. Check Export Folder, and that the disk is not full.", path));
	}
}
