//! JSON is written by hand, because the engine's JSON classes differ between versions of the game.
class TW_Json
{
	protected static const string QUOTE = "\"";
	protected static const string BACKSLASH = "\\";

	static string Member(string name, string json)
	{
		return Quoted(name) + ": " + json;
	}

	//! The default of six significant digits would round to decimetres beyond 10 km.
	static string Metres(float metres)
	{
		return metres.ToString(-1, 2);
	}

	static string Quoted(string text)
	{
		string json = QUOTE;
		for (int i = 0; i < text.Length(); i++)
		{
			json += Escaped(text.Get(i));
		}

		return json + QUOTE;
	}

	protected static string Escaped(string letter)
	{
		if (letter == QUOTE || letter == BACKSLASH)
			return BACKSLASH + letter;

		// The bytes of a UTF-8 letter may read as negative.
		int code = letter.ToAscii();
		if (code < 0 || code >= 32)
			return letter;

		string digits = "0123456789abcdef";
		int high = code / 16;
		int low = code % 16;
		return BACKSLASH + "u00" + digits.Get(high) + digits.Get(low);
	}
}
