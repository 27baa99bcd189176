//! Tells the kinds of points by their entities' components.
class TW_PointFinder
{
	protected ref TW_Terrain m_Terrain;
	protected ref TW_PointsFile m_Points;

	void TW_PointFinder(TW_Terrain terrain, TW_PointsFile points)
	{
		m_Terrain = terrain;
		m_Points = points;
	}

	void Search(BaseWorld world)
	{
		vector lowest;
		vector highest;
		world.GetBoundBox(lowest, highest);
		world.QueryEntitiesByAABB(lowest, highest, Visit);
	}

	//! One entity can be of several kinds. True keeps the query going.
	protected bool Visit(IEntity entity)
	{
		if (!entity)
			return true;

		if (IsCacheSignpost(entity))
			Add(TW_PointsFile.SUPPLY_CACHE, entity.GetName(), entity, TW_Supplies.AmountAt(entity));

		if (entity.FindComponent(SCR_AmbientVehicleSpawnPointComponent))
			AddPlain(TW_PointsFile.VEHICLE_SPAWN, entity);

		if (entity.FindComponent(SCR_RepairSupportStationComponent))
			AddPlain(TW_PointsFile.REPAIR, entity);

		if (entity.FindComponent(SCR_FuelSupportStationComponent) || entity.FindComponent(SCR_FuelManagerComponent))
			AddPlain(TW_PointsFile.REFUEL, entity);

		SCR_CampaignMilitaryBaseComponent militaryBase = SCR_CampaignMilitaryBaseComponent.Cast(entity.FindComponent(SCR_CampaignMilitaryBaseComponent));
		if (militaryBase)
			Add(KindOfBase(militaryBase), NameOfBase(militaryBase, entity), entity, TW_Supplies.NOT_KNOWN);

		return true;
	}

	protected bool IsCacheSignpost(IEntity entity)
	{
		if (!entity.FindComponent(SCR_ResourceComponent) || !entity.FindComponent(InventoryItemComponent))
			return false;

		// Tool racks have the same components.
		VObject mesh = entity.GetVObject();
		if (!mesh)
			return true;

		string meshPath = mesh.GetResourceName();
		return !meshPath.Contains("Tool");
	}

	protected string KindOfBase(SCR_CampaignMilitaryBaseComponent militaryBase)
	{
		if (militaryBase.GetType() == SCR_ECampaignBaseType.RELAY)
			return TW_PointsFile.RADIO_RELAY;

		if (militaryBase.GetType() == SCR_ECampaignBaseType.SOURCE_BASE)
			return TW_PointsFile.SUPPLY_SOURCE;

		if (militaryBase.CanBeHQ())
			return TW_PointsFile.MAIN_BASE;

		if (militaryBase.IsControlPoint())
			return TW_PointsFile.CONTROL_POINT;

		return TW_PointsFile.CAPTURE_POINT;
	}

	//! The name that players see. One that still starts with # is a key that has no translation.
	protected string NameOfBase(SCR_CampaignMilitaryBaseComponent militaryBase, IEntity entity)
	{
		string name = WidgetManager.Translate(militaryBase.GetBaseName());
		if (name.IsEmpty() || name.StartsWith("#"))
			return entity.GetName();

		return name;
	}

	protected void AddPlain(string kind, IEntity entity)
	{
		Add(kind, entity.GetName(), entity, TW_Supplies.NOT_KNOWN);
	}

	protected void Add(string kind, string name, IEntity entity, int amount)
	{
		vector position = entity.GetOrigin();
		m_Points.Add(kind, name, position, m_Terrain.GroundHeight(position[0], position[2]), amount);
	}
}
