//! The open world's bounds and heights.
class TW_Terrain
{
	//! Whether a position exactly on the edge has a height is not documented.
	protected static const float EDGE_MARGIN = 0.05;

	vector m_vSouthWest;
	vector m_vNorthEast;
	protected WorldEditorAPI m_API;
	protected float m_fSeaLevel;

	//! Null, after telling the user, unless a world with a terrain is being edited.
	static TW_Terrain OfOpenWorld(WorldEditorAPI api)
	{
		WorldEditor editor = Workbench.GetModule(WorldEditor);
		vector southWest;
		vector northEast;
		if (!api.GetWorld() || api.IsGameMode() || !editor.GetTerrainBounds(southWest, northEast))
		{
			TW_Report.Failure("Open a world that has a terrain, and stay in edit mode.");
			return null;
		}

		return new TW_Terrain(api, southWest, northEast);
	}

	void TW_Terrain(WorldEditorAPI api, vector southWest, vector northEast)
	{
		m_API = api;
		m_vSouthWest = southWest;
		m_vNorthEast = northEast;

		BaseWorld world = api.GetWorld();
		m_fSeaLevel = -float.MAX;
		if (world.IsOcean())
			m_fSeaLevel = world.GetOceanBaseHeight();
	}

	//! Off the terrain the nearest edge counts, so that ground seen from there keeps its scale.
	float GroundHeight(float x, float z)
	{
		float insideX = Math.Clamp(x, m_vSouthWest[0] + EDGE_MARGIN, m_vNorthEast[0] - EDGE_MARGIN);
		float insideZ = Math.Clamp(z, m_vSouthWest[2] + EDGE_MARGIN, m_vNorthEast[2] - EDGE_MARGIN);
		return m_API.GetTerrainSurfaceY(insideX, insideZ);
	}

	//! The ground, or the sea where that is higher.
	float SurfaceHeight(float x, float z)
	{
		return Math.Max(GroundHeight(x, z), m_fSeaLevel);
	}
}
