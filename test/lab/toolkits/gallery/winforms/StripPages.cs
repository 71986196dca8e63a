using System.Drawing;
using System.Windows.Forms;
using ContractForm;

namespace Gallery;

public static class StripPages
{
    public static void Strips(Page page)
    {
        var context = new ContextMenuStrip();
        context.Items.AddRange([Item("Rename"), new ToolStripMenuItem("Arrange", null, Item("By name"))]);
        page.Form.Controls.Add(new GroupBox { Text = "Canvas", Dock = DockStyle.Fill, ContextMenuStrip = context });
        page.Form.Controls.Add(new StatusStrip { Items = { new ToolStripStatusLabel("Ready") } });
        page.Form.Controls.Add(CreateTools(page.Order));

        var create = Item("New");
        create.ShortcutKeys = Keys.Control | Keys.N;
        var wrap = new ToolStripMenuItem("Word wrap") { CheckOnClick = true };
        wrap.Click += (_, _) => Report.Write("menu", $"Word wrap {wrap.Checked}");
        var recent = new ToolStripMenuItem("Recent", null, Item("First"));
        var print = new ToolStripMenuItem("Print") { Enabled = false };
        page.Form.MainMenuStrip = new MenuStrip();
        var file = new ToolStripMenuItem("&File", null, create, recent, new ToolStripSeparator(), print);
        page.Form.MainMenuStrip.Items.Add(file);
        page.Form.MainMenuStrip.Items.Add(new ToolStripMenuItem("&View", null, wrap));
        page.Form.Controls.Add(page.Form.MainMenuStrip);
    }

    // Two child windows, of which the second covers a part of the first.
    public static void Documents(Page page)
    {
        page.Form.IsMdiContainer = true;
        foreach (var (title, left) in new[] { ("First", 10), ("Second", 200) })
        {
            var child = new Form { Text = title, MdiParent = page.Form, StartPosition = FormStartPosition.Manual };
            child.Bounds = new Rectangle(left, 10, 300, 200);
            var body = new TextBox { AccessibleName = "Body" };
            var keep = new Button { Text = "Keep", Top = 40 };
            keep.Click += (_, _) => Report.Write("keep", $"{title} {body.Text}");
            child.Controls.AddRange([body, keep]);
            child.FormClosed += (_, _) => Report.Write("close", title);
            child.Show();
        }
    }

    private static ToolStrip CreateTools(Order order)
    {
        var country = new ToolStripComboBox { AccessibleName = "Country", DropDownStyle = ComboBoxStyle.DropDownList };
        country.Items.AddRange(Order.Countries);
        country.SelectedItem = order.Country;
        country.SelectedIndexChanged += (_, _) => order.Country = country.Text;
        var search = new ToolStripTextBox { AccessibleName = "Search" };
        search.TextChanged += (_, _) => Report.Write("search", search.Text);
        var paste = new ToolStripSplitButton("Paste", null, Item("Plain"));
        paste.ButtonClick += (_, _) => Report.Write("click", "Paste");
        var bold = Button("Bold");
        bold.CheckOnClick = true;
        var rare = Button("Rare");
        rare.Overflow = ToolStripItemOverflow.Always;
        var zoom = new ToolStripDropDownButton("Zoom", null, Item("Closer"));
        return new ToolStrip(Button("Open"), bold, country, search, paste, zoom, rare) { AccessibleName = "Tools" };
    }

    private static ToolStripMenuItem Item(string name) => new(name, null, (_, _) => Report.Write("menu", name));

    private static ToolStripButton Button(string name) => new(name, null, (_, _) => Report.Write("click", name));
}
