//! The Esri ASCII grid that `--heights` reads: the visible surface at each cell's centre, north row first.
class TW_HeightsFile
{
	static const string FILE_NAME = "heights.asc";
	static const string COLUMNS = "ncols";
	static const string ROWS = "nrows";
	static const string WEST_EDGE = "xllcorner";
	static const string SOUTH_EDGE = "yllcorner";
	static const string CELL_SIZE = "cellsize";

	// Tilewright reads at most 16,384 cells a side and 1 GB, and a height takes up to 8 bytes.
	protected static const int MOST_CELLS_A_SIDE = 16384;
	protected static const int MOST_CELLS = 120000000;

	//! Some of the engine's string functions stop at 8191 characters, so a row is written in pieces.
	protected static const int PIECE_LENGTH = 1000;

	protected ref TW_Terrain m_Terrain;
	protected int m_iCellSize;
	protected int m_iWest;
	protected int m_iSouth;
	protected int m_iColumns;
	protected int m_iRows;

	void TW_HeightsFile(TW_Terrain terrain, int cellSize)
	{
		m_Terrain = terrain;
		m_iCellSize = cellSize;
		m_iWest = Math.Round(terrain.m_vSouthWest[0]);
		m_iSouth = Math.Round(terrain.m_vSouthWest[2]);
		m_iColumns = CellsToCover(terrain.m_vNorthEast[0] - m_iWest);
		m_iRows = CellsToCover(terrain.m_vNorthEast[2] - m_iSouth);
	}

	bool IsTooLarge()
	{
		return m_iColumns > MOST_CELLS_A_SIDE || m_iRows > MOST_CELLS_A_SIDE || m_iColumns * m_iRows > MOST_CELLS;
	}

	bool Write(string path)
	{
		TW_TextWriter writer = new TW_TextWriter(path, FileMode.WRITE);
		writer.WriteLine(string.Format("%1 %2", COLUMNS, m_iColumns));
		writer.WriteLine(string.Format("%1 %2", ROWS, m_iRows));
		writer.WriteLine(string.Format("%1 %2", WEST_EDGE, m_iWest));
		writer.WriteLine(string.Format("%1 %2", SOUTH_EDGE, m_iSouth));
		writer.WriteLine(string.Format("%1 %2", CELL_SIZE, m_iCellSize));

		WorldEditor editor = Workbench.GetModule(WorldEditor);
		WBProgressDialog progress = new WBProgressDialog("Exporting heights", editor);
		for (int row = 0; row < m_iRows; row++)
		{
			WriteRow(writer, CentreOf(m_iRows - 1 - row, m_iSouth));
			float rowsDone = row + 1;
			progress.SetProgress(rowsDone / m_iRows);
		}

		return writer.Close();
	}

	protected void WriteRow(TW_TextWriter writer, float z)
	{
		string piece = "";
		for (int column = 0; column < m_iColumns; column++)
		{
			if (piece.Length() >= PIECE_LENGTH)
			{
				writer.Write(piece);
				piece = "";
			}

			if (column > 0)
				piece += " ";

			float height = m_Terrain.SurfaceHeight(CentreOf(column, m_iWest), z);
			piece += height.ToString(-1, 2);
		}

		writer.WriteLine(piece);
	}

	protected int CellsToCover(float metres)
	{
		int cells = Math.Ceil(Math.Round(metres) / m_iCellSize);
		return cells;
	}

	protected float CentreOf(float cell, float edge)
	{
		return edge + (cell + 0.5) * m_iCellSize;
	}
}
