// What the pages of both galleries are bound to. Each property reports the values that reach it.

using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Globalization;
using System.Linq;
using System.Runtime.CompilerServices;
using ContractForm;

namespace Gallery;

public enum Priority { Low, Normal, High }

public abstract class Reporting : INotifyPropertyChanged
{
    private readonly Dictionary<string, object> values = new();

    public event PropertyChangedEventHandler PropertyChanged;

    protected virtual string Prefix => "";

    protected T Get<T>(T initial, [CallerMemberName] string property = "") => (T)values.GetValueOrDefault(property, initial);

    protected void Set<T>(T before, T value, [CallerMemberName] string property = "")
    {
        if (Equals(before, value))
        {
            return;
        }
        values[property] = value;
        string text = value is DateTime date
            ? date.ToString("yyyy-MM-dd")
            : Convert.ToString(value, CultureInfo.InvariantCulture);
        Report.Write(Prefix + property, text);
        PropertyChanged?.Invoke(this, new PropertyChangedEventArgs(property));
    }
}

public class Line(int number) : Reporting
{
    protected override string Prefix => $"Line {number} ";

    public int Id => number;
    public string Product { get => Get($"Product {number}"); set => Set(Product, value); }
    public int Count { get => Get(number * 3); set => Set(Count, value); }
    public bool Packed { get => Get(false); set => Set(Packed, value); }
    public string Bin { get => Get($"Bin {number}"); set => Set(Bin, value); }
    public string Unit { get => Get("Box"); set => Set(Unit, value); }
}

public class Order(int lineCount) : Reporting
{
    public static string[] Countries { get; } = ["France", "Japan", "Peru"];
    public static string[] Cities { get; } = ["Lima", "Osaka", "Paris"];
    public static string[] Units { get; } = ["Box", "Crate", "Pallet"];
    public static string[] Fruits { get; } = Enumerable.Range(1, 60).Select(number => $"Fruit {number}").ToArray();

    public BindingList<Line> Lines { get; } =
        new(Enumerable.Range(1, lineCount).Select(number => new Line(number)).ToList());
    public string Customer { get => Get("Nobody"); set => Set(Customer, value); }
    public decimal Quantity { get => Get(2m); set => Set(Quantity, value); }
    public bool Gift { get => Get(false); set => Set(Gift, value); }
    public bool Express { get => Get(false); set => Set(Express, value); }
    public string Country { get => Get("France"); set => Set(Country, value); }
    public string City { get => Get("Lima"); set => Set(City, value); }
    public string Phone { get => Get(""); set => Set(Phone, value); }
    public DateTime Due { get => Get(new DateTime(2030, 1, 15)); set => Set(Due, value); }
    public int Volume { get => Get(30); set => Set(Volume, value); }
    public string Fruit { get => Get<string>(null); set => Set(Fruit, value); }

    public void Save()
    {
        string lines = string.Join(", ", Lines.Take(3).Select(line => $"{line.Count} {line.Product}"));
        Report.Write("save", $"{Customer}; {Quantity}; {Country}; gift {Gift}; express {Express}; {lines}");
    }
}

public class Settings : Reporting
{
    public string Owner { get => Get("Nobody"); set => Set(Owner, value); }
    public int Retries { get => Get(3); set => Set(Retries, value); }
    public Priority Priority { get => Get(Priority.Normal); set => Set(Priority, value); }
    public string Serial => "A-100";

    [PasswordPropertyText(true)]
    public string Key { get => Get("opensesame"); set => Set(Key, value); }
}
