//! Messages for the user. The outcome gets a dialog too, since full screen hides the log console.
class TW_Report
{
	static void Note(string text)
	{
		PrintFormat("Tilewright: %1", text);
	}

	static void Success(string text)
	{
		Note(text);
		Workbench.Dialog("Tilewright", text);
	}

	static void Failure(string text)
	{
		PrintFormat("Tilewright: %1", text, level: LogLevel.ERROR);
		Workbench.Dialog("Tilewright stopped", text);
	}
}
