//! The points that `tilewright export points` reads.
class TW_PointsFile
{
	static const string FILE_NAME = "points.json";

	static const string KIND = "kind";
	static const string NAME = "name";
	static const string EAST = "x";
	static const string NORTH = "z";
	static const string HEIGHT = "height";
	static const string ELEVATION = "elevation";
	static const string AMOUNT = "amount";

	// The kinds that EnfusionMapMaker's files are read as, so that points from both can be merged.
	static const string SUPPLY_CACHE = "supply-cache";
	static const string SUPPLY_SOURCE = "campaign-supplies";
	static const string VEHICLE_SPAWN = "vehicle";
	static const string REPAIR = "vehicle-repair";
	static const string REFUEL = "vehicle-refuel";
	static const string MAIN_BASE = "mob-spawn";
	static const string CAPTURE_POINT = "capture-point";
	static const string CONTROL_POINT = "control-point";
	static const string RADIO_RELAY = "radio-relay";

	protected ref array<string> m_aRecords = {};
	protected ref set<string> m_TakenPlaces = new set<string>();

	//! A second point of one kind on the same centimetre of the map is dropped.
	void Add(string kind, string name, vector position, float groundHeight, int amount)
	{
		string east = TW_Json.Metres(position[0]);
		string north = TW_Json.Metres(position[2]);
		string place = string.Format("%1 %2 %3", kind, east, north);
		if (m_TakenPlaces.Contains(place))
			return;

		m_TakenPlaces.Insert(place);

		string members = TW_Json.Member(KIND, TW_Json.Quoted(kind));
		members += ", " + TW_Json.Member(NAME, TW_Json.Quoted(name));
		members += ", " + TW_Json.Member(EAST, east);
		members += ", " + TW_Json.Member(NORTH, north);
		members += ", " + TW_Json.Member(HEIGHT, TW_Json.Metres(position[1] - groundHeight));
		members += ", " + TW_Json.Member(ELEVATION, TW_Json.Metres(position[1]));
		if (amount != TW_Supplies.NOT_KNOWN)
			members += ", " + TW_Json.Member(AMOUNT, amount.ToString());

		m_aRecords.Insert("{" + members + "}");
	}

	int Count()
	{
		return m_aRecords.Count();
	}

	bool Write(string path)
	{
		TW_TextWriter writer = new TW_TextWriter(path, FileMode.WRITE);
		writer.WriteLine("[");
		for (int i = 0; i < Count(); i++)
		{
			string line = "  " + m_aRecords[i];
			if (i + 1 < Count())
				line += ",";

			writer.WriteLine(line);
		}

		writer.WriteLine("]");
		return writer.Close();
	}
}
