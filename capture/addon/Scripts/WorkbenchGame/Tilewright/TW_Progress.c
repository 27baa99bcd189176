//! Progress goes to the log console: the editor's progress dialog is modal, and would keep Escape from the tool.
class TW_Progress
{
	protected static const int SHOTS_BETWEEN_NOTES = 10;

	protected int m_iTotal;
	protected int m_iTaken;
	protected int m_iStartMs;

	void TW_Progress(int total)
	{
		m_iTotal = total;
		m_iStartMs = System.GetTickCount();
	}

	void CountShot()
	{
		m_iTaken++;
		int sinceNote = m_iTaken % SHOTS_BETWEEN_NOTES;
		if (sinceNote != 0)
			return;

		float elapsedMs = System.GetTickCount() - m_iStartMs;
		float minutesEach = elapsedMs / m_iTaken / 60000;
		int minutesLeft = Math.Ceil(minutesEach * (m_iTotal - m_iTaken));
		TW_Report.Note(string.Format("%1 About %2 min left.", Summary(), minutesLeft));
	}

	string Summary()
	{
		return string.Format("%1 of %2 screenshots taken.", m_iTaken, m_iTotal);
	}
}
