//! The editor's camera, borrowed for a capture.
class TW_Camera
{
	protected static const float AUTOMATIC_EXPOSURE = -1;

	protected WorldEditorAPI m_API;
	protected vector m_vFormerPosition;
	protected vector m_vFormerDirection;
	protected float m_fFormerFarPlane;

	void TW_Camera(WorldEditorAPI api)
	{
		m_API = api;

		BaseWorld world = api.GetWorld();
		vector transform[4];
		world.GetCurrentCamera(transform);
		m_vFormerDirection = transform[2];
		m_vFormerPosition = transform[3];
		m_fFormerFarPlane = world.GetCameraFarPlane(world.GetCurrentCameraId());
	}

	//! The lens is set with every move, since the editor may put its own back.
	void LookDownFrom(vector position, TW_Plan plan)
	{
		m_API.SetCamera(position, Vector(0, -1, 0));

		BaseWorld world = m_API.GetWorld();
		int cameraId = world.GetCurrentCameraId();
		world.SetCameraVerticalFOV(cameraId, plan.m_fFov);
		world.SetCameraFarPlane(cameraId, plan.m_fFarPlane);
		if (plan.m_fExposure > 0)
			world.SetCameraHDRBrightness(cameraId, plan.m_fExposure);
	}

	vector TruePosition()
	{
		BaseWorld world = m_API.GetWorld();
		vector transform[4];
		world.GetCurrentCamera(transform);
		return transform[3];
	}

	//! The field of view stays, as the engine has no way to read the former one.
	void Restore()
	{
		m_API.SetCamera(m_vFormerPosition, m_vFormerDirection);

		BaseWorld world = m_API.GetWorld();
		int cameraId = world.GetCurrentCameraId();
		world.SetCameraFarPlane(cameraId, m_fFormerFarPlane);
		world.SetCameraHDRBrightness(cameraId, AUTOMATIC_EXPOSURE);
	}
}
