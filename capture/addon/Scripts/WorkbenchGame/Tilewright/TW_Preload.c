//! The engine's loading of the ground under the camera. Bohemia uses it only while a game runs, so a preload
//! that keeps running out of time is given up, and the plan's waits are all that is left.
class TW_Preload
{
	protected static const int LIMIT_SECONDS = 10;
	protected static const int TIMEOUTS_TO_GIVE_UP = 3;

	protected float m_fRadius;
	protected bool m_bIsLoading;
	protected int m_iStartMs;
	protected int m_iTimeoutsInARow;

	//! The radius reaches the corners of a screenshot.
	void TW_Preload(TW_Plan plan, int screenWidth, int screenHeight)
	{
		float halfHeight = plan.m_fAltitude * Math.Tan(0.5 * plan.m_fFov * Math.DEG2RAD);
		float halfWidth = halfHeight * screenWidth / screenHeight;
		m_fRadius = Math.Sqrt(halfWidth * halfWidth + halfHeight * halfHeight);
	}

	void Begin(BaseWorld world, vector ground)
	{
		m_iStartMs = System.GetTickCount();
		Game game = GetGame();
		m_bIsLoading = game && !IsGivenUp() && game.BeginPreload(world, ground, m_fRadius, LIMIT_SECONDS);
	}

	//! The time limit is checked first, because the engine also calls a preload finished when it runs out.
	bool IsLoading()
	{
		if (!m_bIsLoading)
			return false;

		if (System.GetTickCount() - m_iStartMs >= LIMIT_SECONDS * 1000)
		{
			m_bIsLoading = false;
			CountTimeout();
		}
		else if (GetGame().IsPreloadFinished())
		{
			m_bIsLoading = false;
			m_iTimeoutsInARow = 0;
		}

		return m_bIsLoading;
	}

	bool IsGivenUp()
	{
		return m_iTimeoutsInARow >= TIMEOUTS_TO_GIVE_UP;
	}

	protected void CountTimeout()
	{
		m_iTimeoutsInARow++;
		TW_Report.Note(string.Format("The preload did not finish in %1 s.", LIMIT_SECONDS));
		if (IsGivenUp())
			TW_Report.Note("The rest of this capture does without the preload.");
	}
}
