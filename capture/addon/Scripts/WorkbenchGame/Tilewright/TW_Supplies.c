//! A cache's signpost holds nothing itself. The crates are children of a composition: its parent, or a sibling.
class TW_Supplies
{
	static const int UNLIMITED = -1;
	static const int NOT_KNOWN = -2;

	static int AmountAt(IEntity signpost)
	{
		IEntity store = FindStore(signpost);
		if (!store)
			return NOT_KNOWN;

		SCR_ResourceContainer whole = ContainerOf(store);
		if (whole && whole.IsResourceGainEnabled())
			return UNLIMITED;

		float sum = 0;
		IEntity crate = store.GetChildren();
		while (crate)
		{
			SCR_ResourceContainer part = ContainerOf(crate);
			if (part)
				sum += part.GetResourceValue();

			crate = crate.GetSibling();
		}

		int amount = Math.Round(sum);
		return amount;
	}

	protected static IEntity FindStore(IEntity signpost)
	{
		IEntity parent = signpost.GetParent();
		if (!parent || IsStore(parent))
			return parent;

		IEntity sibling = parent.GetChildren();
		while (sibling && !IsStore(sibling))
		{
			sibling = sibling.GetSibling();
		}

		return sibling;
	}

	protected static bool IsStore(IEntity entity)
	{
		return entity.FindComponent(SCR_SlotCompositionComponent) != null && entity.FindComponent(SCR_ResourceComponent) != null;
	}

	protected static SCR_ResourceContainer ContainerOf(IEntity entity)
	{
		SCR_ResourceComponent resources = SCR_ResourceComponent.Cast(entity.FindComponent(SCR_ResourceComponent));
		if (!resources)
			return null;

		return resources.GetContainer(EResourceType.SUPPLIES);
	}
}
