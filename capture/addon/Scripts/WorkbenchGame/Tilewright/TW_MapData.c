//! The data of the game's own map, from the engine's exporter. It names each file after the world.
class TW_MapData
{
	protected static const float LOWEST_HILL_METRES = 50;
	protected static const bool IGNORES_GENERATOR_AREAS = true;

	// The shading that Workbench's own Export Map Data tool starts with.
	protected static const float LAND_SCALE = 2.5;
	protected static const float OCEAN_SCALE = 1.2;
	protected static const float HEIGHT_SCALE = 500;
	protected static const float DEPTH_SCALE = 60;
	protected static const float DEPTH_BLEND_METRES = -50;
	protected static const float SHADE_INTENSITY = 0.5;
	protected static const float HEIGHT_INTENSITY = 1.8;
	protected static const bool DRAWS_GENERATOR_AREAS = true;
	protected static const float FOREST_INTENSITY = 1.25;
	protected static const float OTHER_AREA_INTENSITY = 1;

	protected ref MapDataExporter m_Exporter = new MapDataExporter();
	protected string m_sFolder;
	protected string m_sWorldPath;

	//! The exporter is reported not to know `$profile:`, so the folder must be an absolute path.
	void TW_MapData(string folder, string worldPath)
	{
		m_sFolder = folder;
		m_sWorldPath = worldPath;
	}

	//! Writes the .topo file. Returns why that failed, or an empty string.
	string WriteVectors()
	{
		return FaultOf(m_Exporter.ExportData(EMapDataType.Geometry2D, m_sFolder, m_sWorldPath, LOWEST_HILL_METRES, IGNORES_GENERATOR_AREAS));
	}

	//! Writes the .tga file. Returns why that failed, or an empty string.
	string WriteShadedMap()
	{
		Color lightLand = new Color(1.0, 0.98, 0.94, 1.0);
		Color darkLand = new Color(0.5, 0.49, 0.46, 1.0);
		Color lightSea = new Color(0.8, 0.92, 0.98, 1.0);
		Color darkSea = new Color(0.62, 0.8, 0.92, 1.0);
		Color forest = new Color(0.6, 0.78, 0.54, 1.0);
		Color otherArea = new Color(0.76, 0.75, 0.72, 1.0);
		string fault = FaultOf(m_Exporter.SetupColors(lightLand, darkLand, lightSea, darkSea, forest, otherArea));
		if (!fault.IsEmpty())
			return fault;

		return FaultOf(m_Exporter.ExportRasterization(m_sFolder, m_sWorldPath, LAND_SCALE, OCEAN_SCALE, HEIGHT_SCALE, DEPTH_SCALE, DEPTH_BLEND_METRES, SHADE_INTENSITY, HEIGHT_INTENSITY, DRAWS_GENERATOR_AREAS, FOREST_INTENSITY, OTHER_AREA_INTENSITY));
	}

	protected string FaultOf(DataExportErrorType result)
	{
		if (result == DataExportErrorType.DataExportErrorNone)
			return string.Empty;

		if (result == DataExportErrorType.DataExportErrorNoMapEntity)
			return "The world has no SCR_MapEntity. Add one to it.";

		if (result == DataExportErrorType.DataExportErrorNoWorldPath)
			return "The world has no file yet. Save it first.";

		if (result == DataExportErrorType.DataExportErrorNoOutputFile)
			return "The file could not be opened. Check Export Folder.";

		return string.Format("The engine reported %1.", typename.EnumToString(DataExportErrorType, result));
	}
}
