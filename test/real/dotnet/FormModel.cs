// What the controls of the WPF and Windows Forms contract forms are bound to. It reports what reaches it.

using System;
using System.Collections.Generic;
using System.ComponentModel;

namespace ContractForm
{
    public class Order
    {
        public string Title { get; set; }

        public int Amount { get; set; }

        // Windows Forms shows UI Automation every row, which slows each read. Tests that leave the grid alone ask for few.
        public static List<Order> CreateAll()
        {
            int count = int.Parse(Environment.GetEnvironmentVariable("CONTRACT_FORM_ORDERS") ?? "500");
            List<Order> orders = new List<Order>();
            for (int number = 1; number <= count; number++)
            {
                orders.Add(new Order { Title = "Order " + number, Amount = number * 10 });
            }
            return orders;
        }
    }

    public class FormModel : INotifyPropertyChanged
    {
        public static readonly string[] Colours = { "Red", "Green", "Blue" };
        public static readonly string[] Fruits = { "Apple", "Banana", "Cherry" };

        private string name = "";
        private string notes = "first line";
        private string subscribe = "false";
        private string size = "Small";
        private string colour = "Red";
        private string fruit;
        private string status = "Ready";

        public event PropertyChangedEventHandler PropertyChanged = delegate { };

        public string Name
        {
            get { return name; }
            set { Change("name", ref name, value); }
        }

        public string Notes
        {
            get { return notes; }
            set { Change("notes", ref notes, value); }
        }

        public bool Subscribe
        {
            get { return subscribe == "true"; }
            set { Change("subscribe", ref subscribe, value ? "true" : "false"); }
        }

        public bool IsSmall
        {
            get { return size == "Small"; }
            set { Change("size", ref size, value ? "Small" : "Large"); }
        }

        public bool IsLarge
        {
            get { return size == "Large"; }
            set { Change("size", ref size, value ? "Large" : "Small"); }
        }

        public string Colour
        {
            get { return colour; }
            set { Change("colour", ref colour, value); }
        }

        public string Fruit
        {
            get { return fruit; }
            set { Change("fruit", ref fruit, value); }
        }

        public string Status
        {
            get { return status; }
        }

        public void Apply()
        {
            status = "Applied";
            PropertyChanged(this, new PropertyChangedEventArgs("Status"));
            Report.Write("apply", "");
        }

        private static void Change(string eventName, ref string field, string value)
        {
            if (value != null && value != field)
            {
                field = value;
                Report.Write(eventName, value.Replace("\r\n", "\n"));
            }
        }
    }
}
