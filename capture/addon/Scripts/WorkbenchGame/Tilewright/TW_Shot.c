//! One camera position of a plan.
class TW_Shot
{
	int m_iX;
	int m_iZ;
	int m_iWaitMs;
	bool m_bIsReshoot;
}
