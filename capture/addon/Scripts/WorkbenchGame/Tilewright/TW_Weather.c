//! Noon and clear, still air, borrowed for a capture. Only the running weather manager is changed, and never
//! its entity source, so nothing of this can be saved with the world.
class TW_Weather
{
	protected static const float NOON = 12;
	protected static const float HOUR_TOLERANCE = 0.05;
	protected static const float UPDATE_SECONDS = 0.01;
	protected static const string CLEAR_STATE = "Clear";

	//! Not a ref: the engine owns it, and makes this null when the world closes.
	protected BaseWeatherManagerEntity m_Manager;
	protected float m_fFormerHour;
	protected bool m_bWasClockRunning;
	protected bool m_bWasFogOverridden;
	protected float m_fFormerFog;
	protected bool m_bWasWindOverridden;
	protected float m_fFormerWind;

	protected bool m_bHasSetHour;
	protected bool m_bHasStoppedClock;
	protected bool m_bHasClearedSky;
	protected bool m_bHasClearedFog;
	protected bool m_bHasStilledWind;

	//! Returns what could not be set, or an empty string. Call Restore afterwards in either case.
	string SetClearNoon(BaseWorld world)
	{
		m_Manager = BaseWeatherManagerEntity.Cast(WeatherManager.GetRegisteredWeatherManagerEntity(world));
		if (!m_Manager)
			return "the time or the weather, because this world has no weather manager";

		RememberFormer();
		m_bHasStoppedClock = m_bWasClockRunning && m_Manager.SetIsDayAutoAdvanced(false);
		m_bHasSetHour = m_Manager.SetTimeOfTheDay(NOON, true);
		m_bHasClearedSky = PreviewClearSky();
		m_bHasClearedFog = m_Manager.SetFogAmountOverride(true, 0);
		m_bHasStilledWind = m_Manager.SetWindSpeedOverride(true, 0);
		Refresh();

		string failed = Listed(string.Empty, !IsNoon(), "the time");
		failed = Listed(failed, m_bWasClockRunning && !m_bHasStoppedClock, "the clock");
		failed = Listed(failed, !m_bHasClearedSky, "the sky");
		failed = Listed(failed, !m_bHasClearedFog, "the fog");
		return Listed(failed, !m_bHasStilledWind, "the wind");
	}

	//! Undoes only what was set. Returns what could not be put back, or an empty string.
	string Restore()
	{
		if (!m_Manager)
			return string.Empty;

		string failed;
		if (m_bHasSetHour)
			failed = Listed(failed, !m_Manager.SetTimeOfTheDay(m_fFormerHour, true), "the time");

		if (m_bHasStoppedClock)
			failed = Listed(failed, !m_Manager.SetIsDayAutoAdvanced(true), "the clock");

		if (m_bHasClearedSky)
			failed = Listed(failed, !EndSkyPreview(), "the sky");

		if (m_bHasClearedFog)
			failed = Listed(failed, !m_Manager.SetFogAmountOverride(m_bWasFogOverridden, m_fFormerFog), "the fog");

		if (m_bHasStilledWind)
			failed = Listed(failed, !m_Manager.SetWindSpeedOverride(m_bWasWindOverridden, m_fFormerWind), "the wind");

		Refresh();
		m_Manager = null;
		return failed;
	}

	protected void RememberFormer()
	{
		m_fFormerHour = m_Manager.GetTimeOfTheDay();
		m_bWasClockRunning = m_Manager.GetIsDayAutoAdvanced();
		m_bWasFogOverridden = m_Manager.IsFogAmountOverridden();
		m_fFormerFog = m_Manager.GetFogAmount();
		m_bWasWindOverridden = m_Manager.IsWindSpeedOverridden();
		m_fFormerWind = m_Manager.GetWindSpeed();
	}

	//! A preview leaves the queue of coming weather alone, which a transition would not. Another preview is
	//! not replaced, since the engine has no way to read what it shows.
	protected bool PreviewClearSky()
	{
		BaseWeatherStateTransitionManager states = m_Manager.GetTransitionManager();
		return states && !states.IsPreviewingState() && states.SetStatePreview(true, CLEAR_STATE);
	}

	protected bool EndSkyPreview()
	{
		BaseWeatherStateTransitionManager states = m_Manager.GetTransitionManager();
		return states && states.SetStatePreview(false);
	}

	//! A preview of another time would be drawn instead of the manager's own.
	protected bool IsNoon()
	{
		BaseWeatherStateTransitionManager states = m_Manager.GetTransitionManager();
		if (states && states.IsPreviewingDateTime())
			return false;

		return Math.AbsFloat(m_Manager.GetTimeOfTheDay() - NOON) < HOUR_TOLERANCE;
	}

	//! The weather may not update by itself in edit mode. This updates it without moving the clock.
	protected void Refresh()
	{
		m_Manager.UpdateWeather(UPDATE_SECONDS, false);
	}

	protected string Listed(string list, bool isListed, string item)
	{
		if (!isListed)
			return list;

		if (list.IsEmpty())
			return item;

		return list + ", " + item;
	}
}
