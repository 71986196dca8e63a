using System;
using System.Drawing;
using System.Windows.Forms;

namespace ContractForm
{
    public class FormWindow : Form
    {
        private const int MenuHeight = 24;

        private readonly FormModel model = new FormModel();

        public FormWindow()
        {
            Text = "Contract Form";
            StartPosition = FormStartPosition.Manual;
            Bounds = new Rectangle(40, 40, 800, 520);

            AddTextFields();
            AddChoices();
            AddButtons();
            Place(Bind(new Label(), "Text", "Status"), 300, 230, 200, 20);
            Place(CreatePad(), 300, 300, 210, 120);
            Place(CreateGrid(), 515, 10, 265, 428);
            MainMenuStrip = CreateMenuBar();
            Controls.Add(MainMenuStrip);

            KeyPreview = true;
            KeyDown += ReportF5;
            FormClosed += delegate { Report.Write("close", ""); };
        }

        private static MenuStrip CreateMenuBar()
        {
            ToolStripMenuItem exportAs = new ToolStripMenuItem("Export As", null, CreateReportingItem("Plain Text\u2026"));
            MenuStrip bar = new MenuStrip();
            bar.Items.Add(new ToolStripMenuItem("Form", null, CreateReportingItem("Reset"), exportAs));
            return bar;
        }

        private static ToolStripMenuItem CreateReportingItem(string name)
        {
            return new ToolStripMenuItem(name, null, delegate { Report.Write("menu", name); });
        }

        private static void ReportF5(object sender, KeyEventArgs press)
        {
            if (press.KeyCode == Keys.F5)
            {
                string chord = (press.Control ? "Control+" : "") + (press.Alt ? "Alt+" : "") + (press.Shift ? "Shift+" : "");
                Report.Write("key", chord + "F5");
            }
        }

        private void Place(Control control, int left, int top, int width, int height)
        {
            control.SetBounds(left, MenuHeight + top, width, height);
            Controls.Add(control);
        }

        // Windows Forms names a field after the label before it in the tab order.
        private void AddLabelled(string text, Control control, int top, int height)
        {
            Place(new Label { Text = text }, 10, top + 2, 75, 20);
            Place(control, 90, top, 190, height);
        }

        // The form reports each change, and a control would otherwise wait until it is validated.
        private Control Bind(Control control, string property, string path)
        {
            control.DataBindings.Add(property, model, path, true, DataSourceUpdateMode.OnPropertyChanged);
            return control;
        }

        private void AddTextFields()
        {
            AddLabelled("Name", Bind(new TextBox(), "Text", "Name"), 10, 24);
            AddLabelled("Notes", Bind(new TextBox { Multiline = true, AcceptsReturn = true }, "Text", "Notes"), 44, 70);
            AddLabelled("Password", new TextBox { Text = "opensesame", UseSystemPasswordChar = true }, 124, 24);
            AddLabelled("Serial", new TextBox { Text = "A-100", ReadOnly = true }, 158, 24);
        }

        private void AddChoices()
        {
            Place(Bind(new CheckBox { Text = "Subscribe" }, "Checked", "Subscribe"), 90, 190, 190, 22);
            Place(Bind(new RadioButton { Text = "Small" }, "Checked", "IsSmall"), 90, 220, 90, 22);
            Place(Bind(new RadioButton { Text = "Large" }, "Checked", "IsLarge"), 190, 220, 90, 22);

            // SelectedItem has no change event of its own, so a binding to it would wait for validation.
            ComboBox colour = new ComboBox { DropDownStyle = ComboBoxStyle.DropDownList };
            colour.Items.AddRange(FormModel.Colours);
            colour.SelectedItem = model.Colour;
            colour.SelectedIndexChanged += delegate { model.Colour = (string)colour.SelectedItem; };
            AddLabelled("Colour", colour, 254, 24);

            ListBox fruit = new ListBox();
            fruit.Items.AddRange(FormModel.Fruits);
            fruit.SelectedIndexChanged += delegate { model.Fruit = (string)fruit.SelectedItem; };
            AddLabelled("Fruit", fruit, 292, 80);
        }

        private static GroupBox CreatePad()
        {
            GroupBox pad = new GroupBox { Text = "Pad" };
            Func<MouseEventArgs, string> describe =
                change => change.Button.ToString().ToLowerInvariant() + " " + change.X + " " + change.Y;
            pad.MouseDown += (sender, press) =>
            {
                Report.Write("down", describe(press));
                if (press.Clicks == 2)
                {
                    Report.Write("dblclick", describe(press));
                }
            };
            pad.MouseUp += (sender, release) => Report.Write("up", describe(release));
            pad.MouseMove += (sender, move) => Report.Write("move", move.X + " " + move.Y);
            pad.MouseWheel += (sender, turn) => Report.Write("wheel", turn.Delta > 0 ? "up" : "down");
            return pad;
        }

        private static DataGridView CreateGrid()
        {
            DataGridView grid = new DataGridView { AccessibleName = "Orders", ReadOnly = true };
            grid.RowTemplate.Height = 20;
            grid.DataSource = Order.CreateAll();
            return grid;
        }

        // Slots run across two columns, and then down.
        private Button AddButton(string name, int slot, Action command)
        {
            Button button = new Button { Text = name };
            button.Click += delegate { command(); };
            Place(button, 300 + (slot % 2) * 110, 10 + (slot / 2) * 40, 100, 30);
            return button;
        }

        private void AddButtons()
        {
            AddButton("Apply", 0, model.Apply);
            Button archive = AddButton("Archive", 1, () => Report.Write("archive", ""));
            archive.Enabled = false;
            AddButton("Twin", 2, () => Report.Write("twin", "1"));
            AddButton("Twin", 3, () => Report.Write("twin", "2"));
            Button late = AddButton("Late", 5, () => Report.Write("late", ""));
            late.Visible = false;
            AddButton("Reveal", 4, () => RevealSoon(late));
            AddButton("Ask", 6, Ask);
            AddButton("Crash", 7, () => Environment.Exit(3));
            AddButton("Export", 8, () => ChooseFile(new SaveFileDialog { DefaultExt = "txt" }, "export"));
            AddButton("Import", 9, () => ChooseFile(new OpenFileDialog(), "import"));
        }

        private static void RevealSoon(Button button)
        {
            Timer timer = new Timer { Interval = 300 };
            timer.Tick += delegate
            {
                timer.Stop();
                button.Visible = true;
            };
            timer.Start();
        }

        private void Ask()
        {
            Form dialog = new Form
            {
                Text = "Question",
                ClientSize = new Size(240, 50),
                FormBorderStyle = FormBorderStyle.FixedDialog,
                ShowInTaskbar = false,
                StartPosition = FormStartPosition.CenterParent,
            };
            dialog.Controls.Add(new Button { Text = "Yes", DialogResult = DialogResult.Yes, Left = 30, Top = 10 });
            dialog.Controls.Add(new Button { Text = "No", DialogResult = DialogResult.No, Left = 130, Top = 10 });
            Report.Write("answer", dialog.ShowDialog(this).ToString());
        }

        private void ChooseFile(FileDialog panel, string name)
        {
            if (panel.ShowDialog(this) == DialogResult.OK)
            {
                Report.Write(name, panel.FileName);
            }
        }
    }
}
