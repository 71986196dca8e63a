using System;
using System.Windows;
using System.Windows.Automation;
using System.Windows.Controls;
using System.Windows.Data;
using System.Windows.Input;
using System.Windows.Media;
using System.Windows.Threading;

namespace ContractForm
{
    public class FormWindow : Window
    {
        private readonly Canvas canvas = new Canvas();
        private readonly FormModel model = new FormModel();

        public FormWindow()
        {
            Title = "Contract Form";
            DataContext = model;
            // On a screen of 1024 by 768 this leaves room to move and enlarge the window.
            Left = 40;
            Top = 40;
            Width = 800;
            Height = 520;

            Menu bar = CreateMenuBar();
            DockPanel.SetDock(bar, Dock.Top);
            DockPanel panel = new DockPanel();
            panel.Children.Add(bar);
            panel.Children.Add(canvas);
            Content = panel;

            AddTextFields();
            AddChoices();
            AddButtons();
            Place(Bind(new TextBlock(), TextBlock.TextProperty, "Status"), 300, 230, 200, 20);
            Place(CreatePad(), 300, 300, 210, 120);
            Place(CreateGrid(), 525, 10, 245, 428);

            PreviewKeyDown += ReportF5;
            Closed += delegate { Report.Write("close", ""); };
        }

        private static Menu CreateMenuBar()
        {
            MenuItem exportAs = new MenuItem { Header = "Export As" };
            exportAs.Items.Add(CreateReportingItem("Plain Text\u2026"));
            MenuItem form = new MenuItem { Header = "Form" };
            form.Items.Add(CreateReportingItem("Reset"));
            form.Items.Add(exportAs);
            Menu bar = new Menu();
            bar.Items.Add(form);
            return bar;
        }

        private static MenuItem CreateReportingItem(string name)
        {
            MenuItem item = new MenuItem { Header = name };
            item.Click += delegate { Report.Write("menu", name); };
            return item;
        }

        private static void ReportF5(object sender, KeyEventArgs press)
        {
            // With Alt held, the key is reported as a system key.
            Key key = press.Key == Key.System ? press.SystemKey : press.Key;
            if (key != Key.F5)
            {
                return;
            }
            ModifierKeys held = press.KeyboardDevice.Modifiers;
            string chord = held.HasFlag(ModifierKeys.Control) ? "Control+" : "";
            chord += held.HasFlag(ModifierKeys.Alt) ? "Alt+" : "";
            chord += held.HasFlag(ModifierKeys.Shift) ? "Shift+" : "";
            Report.Write("key", chord + "F5");
        }

        private void Place(FrameworkElement element, double left, double top, double width, double height)
        {
            Canvas.SetLeft(element, left);
            Canvas.SetTop(element, top);
            element.Width = width;
            element.Height = height;
            canvas.Children.Add(element);
        }

        private void AddLabelled(string text, FrameworkElement element, double top, double height)
        {
            TextBlock label = new TextBlock { Text = text };
            Place(label, 10, top + 2, 75, 20);
            Place(element, 90, top, 190, height);
            AutomationProperties.SetLabeledBy(element, label);
        }

        // The form reports each change, and a text box would otherwise wait until the focus leaves it.
        private static T Bind<T>(T control, DependencyProperty property, string path) where T : FrameworkElement
        {
            control.SetBinding(property, new Binding(path) { UpdateSourceTrigger = UpdateSourceTrigger.PropertyChanged });
            return control;
        }

        private void AddTextFields()
        {
            TextBox name = Bind(new TextBox(), TextBox.TextProperty, "Name");
            AddLabelled("Name", name, 10, 24);
            FocusManager.SetFocusedElement(this, name);
            AddLabelled("Notes", Bind(new TextBox { AcceptsReturn = true }, TextBox.TextProperty, "Notes"), 44, 70);
            AddLabelled("Password", new PasswordBox { Password = "opensesame" }, 124, 24);
            AddLabelled("Serial", new TextBox { Text = "A-100", IsReadOnly = true }, 158, 24);
        }

        private void AddChoices()
        {
            Place(Bind(new CheckBox { Content = "Subscribe" }, CheckBox.IsCheckedProperty, "Subscribe"), 90, 192, 190, 16);
            Place(Bind(new RadioButton { Content = "Small" }, RadioButton.IsCheckedProperty, "IsSmall"), 90, 222, 90, 16);
            Place(Bind(new RadioButton { Content = "Large" }, RadioButton.IsCheckedProperty, "IsLarge"), 190, 222, 90, 16);
            ComboBox colour = new ComboBox { ItemsSource = FormModel.Colours };
            AddLabelled("Colour", Bind(colour, ComboBox.SelectedItemProperty, "Colour"), 254, 24);
            ListBox fruit = new ListBox { ItemsSource = FormModel.Fruits };
            AddLabelled("Fruit", Bind(fruit, ListBox.SelectedItemProperty, "Fruit"), 292, 80);
        }

        // A group box takes the pointer only where it is drawn, so the border around it listens.
        private static Border CreatePad()
        {
            Border pad = new Border { Background = Brushes.LightGray, Child = new GroupBox { Header = "Pad" } };
            Func<MouseEventArgs, string> position = pointer =>
            {
                Point point = pointer.GetPosition(pad);
                return (int)Math.Round(point.X) + " " + (int)Math.Round(point.Y);
            };
            Func<MouseButtonEventArgs, string> describe =
                change => change.ChangedButton.ToString().ToLowerInvariant() + " " + position(change);
            pad.MouseDown += (sender, press) =>
            {
                Report.Write("down", describe(press));
                if (press.ClickCount == 2)
                {
                    Report.Write("dblclick", describe(press));
                }
            };
            pad.MouseUp += (sender, release) => Report.Write("up", describe(release));
            pad.MouseMove += (sender, move) => Report.Write("move", position(move));
            pad.MouseWheel += (sender, turn) => Report.Write("wheel", turn.Delta > 0 ? "up" : "down");
            return pad;
        }

        private static DataGrid CreateGrid()
        {
            DataGrid grid = new DataGrid
            {
                ItemsSource = Order.CreateAll(),
                IsReadOnly = true,
                ColumnHeaderHeight = 26,
                ColumnWidth = 100,
                RowHeight = 20,
            };
            AutomationProperties.SetName(grid, "Orders");
            return grid;
        }

        // Slots run across two columns, and then down.
        private Button AddButton(string name, int slot, Action command)
        {
            Button button = new Button { Content = name };
            button.Click += delegate { command(); };
            Place(button, 300 + (slot % 2) * 110, 10 + (slot / 2) * 40, 100, 30);
            return button;
        }

        private void AddButtons()
        {
            AddButton("Apply", 0, model.Apply);
            Button archive = AddButton("Archive", 1, () => Report.Write("archive", ""));
            archive.IsEnabled = false;
            AddButton("Twin", 2, () => Report.Write("twin", "1"));
            AddButton("Twin", 3, () => Report.Write("twin", "2"));
            Button late = AddButton("Late", 5, () => Report.Write("late", ""));
            late.Visibility = Visibility.Collapsed;
            AddButton("Reveal", 4, () => RevealSoon(late));
            AddButton("Ask", 6, Ask);
            AddButton("Crash", 7, () => Environment.Exit(3));
            AddButton("Export", 8, () => ChooseFile(new Microsoft.Win32.SaveFileDialog { DefaultExt = "txt" }, "export"));
            AddButton("Import", 9, () => ChooseFile(new Microsoft.Win32.OpenFileDialog(), "import"));
        }

        private static void RevealSoon(Button button)
        {
            DispatcherTimer timer = new DispatcherTimer { Interval = TimeSpan.FromMilliseconds(300) };
            timer.Tick += delegate
            {
                timer.Stop();
                button.Visibility = Visibility.Visible;
            };
            timer.Start();
        }

        private void Ask()
        {
            StackPanel answers = new StackPanel { Orientation = Orientation.Horizontal };
            Window dialog = new Window
            {
                Title = "Question",
                Owner = this,
                Content = answers,
                ResizeMode = ResizeMode.NoResize,
                ShowInTaskbar = false,
                SizeToContent = SizeToContent.WidthAndHeight,
                WindowStartupLocation = WindowStartupLocation.CenterOwner,
            };
            answers.Children.Add(CreateAnswer("Yes", dialog));
            answers.Children.Add(CreateAnswer("No", dialog));
            dialog.ShowDialog();
        }

        private static Button CreateAnswer(string name, Window dialog)
        {
            Button button = new Button { Content = name, Width = 100, Height = 30, Margin = new Thickness(10) };
            button.Click += delegate
            {
                Report.Write("answer", name);
                dialog.Close();
            };
            return button;
        }

        private void ChooseFile(Microsoft.Win32.FileDialog panel, string name)
        {
            if (panel.ShowDialog(this) == true)
            {
                Report.Write(name, panel.FileName);
            }
        }
    }
}
