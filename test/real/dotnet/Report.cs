using System;
using System.IO;
using System.Text;

namespace ContractForm
{
    public static class Report
    {
        private static FileStream file;

        // Ends the app if it has nowhere to report to.
        public static void Open()
        {
            string path = Environment.GetEnvironmentVariable("CONTRACT_FORM_REPORT");
            if (string.IsNullOrEmpty(path))
            {
                Console.Error.WriteLine("CONTRACT_FORM_REPORT must name a file that can be written.");
                Environment.Exit(2);
            }
            file = new FileStream(path, FileMode.Append, FileAccess.Write, FileShare.ReadWrite | FileShare.Delete);
        }

        public static void Write(string name, string value)
        {
            string line = "{\"event\":" + Quote(name) + ",\"value\":" + Quote(value) + "}\n";
            byte[] bytes = Encoding.ASCII.GetBytes(line);
            file.Write(bytes, 0, bytes.Length);
            file.Flush();
        }

        // Escapes keep even half a surrogate pair, which a field holds between two keystrokes.
        private static string Quote(string text)
        {
            StringBuilder quoted = new StringBuilder("\"");
            foreach (char unit in text)
            {
                if (unit < ' ' || unit > '~' || unit == '"' || unit == '\\')
                {
                    quoted.Append("\\u").Append(((int)unit).ToString("x4"));
                }
                else
                {
                    quoted.Append(unit);
                }
            }
            return quoted.Append('"').ToString();
        }
    }
}
