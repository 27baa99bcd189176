//! The table of one map that `--maps` reads.
class TW_MapsFile
{
	static const string FILE_NAME = "maps.json";
	static const string NAME = "name";
	static const string EXTENT = "extent";
	static const string UP = "up";
	static const string UP_AXIS = "y";

	//! A map starts at the world's origin, so its extent is the terrain's far corner.
	static bool Write(string path, string name, TW_Terrain terrain)
	{
		int east = Math.Round(terrain.m_vNorthEast[0]);
		int north = Math.Round(terrain.m_vNorthEast[2]);

		string members = TW_Json.Member(NAME, TW_Json.Quoted(name));
		members += ", " + TW_Json.Member(EXTENT, string.Format("[%1, %2]", east, north));
		members += ", " + TW_Json.Member(UP, TW_Json.Quoted(UP_AXIS));

		TW_TextWriter writer = new TW_TextWriter(path, FileMode.WRITE);
		writer.WriteLine("[{" + members + "}]");
		return writer.Close();
	}
}
