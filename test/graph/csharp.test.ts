import { it } from "vitest";
import { checkCallers } from "./check.js";

it("follows namespaces, aliases and static usings", () =>
  checkCallers({
    "Tax.cs": `namespace Shop.Tax;
      public static class Rates { public static int <|>Vat() => 1; }`,
    "Other.cs": `namespace Other { class Rates { static int Vat() => Rates.Vat(); } }`,
    "A.cs": `using Shop.Tax; using Levy = Shop.Tax.Rates;
      Rates.Vat(); // resolved
      Levy.Vat(); // resolved
      Other.Rates.Vat();`,
    "B.cs": `using static Shop.Tax.Rates;
      namespace Shop { class B {
        int Rate => Vat(); // resolved
        void Run() { Apply(Tax.Rates.Vat); } // resolved
        void Shadowed() { int Vat() => 2; Vat(); }
      } }`,
  }));

it("follows extension methods", () =>
  checkCallers({
    "Extensions.cs": `namespace Shop;
      class Cart {} class BigCart : Cart {} class Order { public int Total() => 1; }
      static class Carts { public static int <|>Total(this Cart cart) => 1; }`,
    "A.cs": `namespace Shop;
      class A { void Run(BigCart cart, Order order) {
        cart.Total(); // resolved
        Carts.Total(cart); // resolved
        order.Total();
      } }`,
  }));

it("tells the receiver's type, and keeps namesakes apart", () =>
  checkCallers({
    "Globals.cs": `global using Shop.Data;`,
    "Users.cs": `namespace Shop.Data;
      partial class Users { public void <|>Save() {} }
      class Files { public void Save() {} }`,
    "Users.Open.cs": `namespace Shop.Data;
      partial class Users { public static async Task<Users> Open() => new();
        void Flush() => Save(); } // resolved
      class Admins : Users { void Again() => base.Save(); } // resolved`,
    "Service.cs": `class Service(Users users, Files files) {
        private readonly List<Users> _all;
        Admins Admins { get; }
        async Task Run() {
          users.Save(); // resolved
          files.Save();
          this.Admins?.Save(); // resolved
          var made = new Users(); made.Save(); // resolved
          (await Users.Open()).Save(); // resolved
          foreach (var each in _all) each.Save(); // resolved
        }
      }`,
  }));

it("knows a class that is declared in many parts", () =>
  checkCallers({
    ...Object.fromEntries(Array.from({ length: 20 }, (_, part) => [`Mapper${part}.cs`, `partial class Mapper {}`])),
    "Mapper.cs": `partial class Mapper { public static void <|>Reset() {} }`,
    "A.cs": `class A { void Run() => Mapper.Reset(); } // resolved`,
  }));

const stores = (onInterface, onClass) => `interface IStore { void ${onInterface}Save(); }
  class Disk : IStore { public void ${onClass}Save() {} }
  class Photo { void Save() => Save(); }
`;

it("goes from an implementation to its interface's callers", () =>
  checkCallers({ "A.cs": `${stores("", "<|>")}class A { void Run(IStore store) => store.Save(); } // probable` }));

it("goes from an interface to its implementations' callers", () =>
  checkCallers({ "A.cs": `${stores("<|>", "")}class A { void Run(Disk disk) => disk.Save(); } // probable` }));

it("follows a using that starts with global::", () =>
  checkCallers({
    "Tax.cs": `namespace Shop.Tax; public static class Rates { public static int <|>Vat() => 1; }`,
    "Other.cs": `namespace Other; public static class Rates { public static int Vat() => 2; }`,
    "A.cs": `using global::Shop.Tax;
      Rates.Vat(); // resolved`,
  }));

const SHOP = `class Cart { public Cart <|>Save() => this; }
  class Photo { public Photo Save() => this; }
`;

it("follows a using that starts in the namespace around it", () =>
  checkCallers({
    "Tax.cs": `namespace Shop.Tax; public static class Rates { public static int <|>Vat() => 1; }`,
    "Other.cs": `namespace Other.Tax; public static class Rates { public static int Vat() => 2; }`,
    "A.cs": `namespace Shop.Tests;
      using Tax;
      class A { int Run() => Rates.Vat(); } // resolved`,
  }));

it("tells types of one name apart by their number of type parameters", () =>
  checkCallers({
    "Plain.cs": `class Result { public void <|>Save() {} }`,
    "Generic.cs": `class Result<T> { public void Save() {} void Run(Result plain) => plain.Save(); } // resolved`,
    "A.cs": `class A {
      void One(Result plain) => plain.Save(); // resolved
      void Other(Result<int> generic) => generic.Save();
      void Made() => new Result<int>().Save();
    }`,
  }));

it("types a lambda's parameters by the callback that is expected", () =>
  checkCallers({
    "A.cs": `${SHOP}delegate void Visitor<T>(Photo photo, T item);
      class Job { public Job(params Action<Cart>[] steps) {} public void Add(Action<Cart> step) {} }
      class A {
        void Map(Expression<Func<Cart, Photo>> map) {}
        void Visit(Visitor<Cart> visitor) {}
        void Run(Func<Cart> make) {
          Map(cart => cart.Save()); // resolved
          Visit((photo, cart) => cart.Save()); // resolved
          Visit((photo, cart) => photo.Save());
          new Job(first => {}, cart => cart.Save()); // resolved
          new Job { cart => cart.Save() }; // resolved
          Action<Cart> held = cart => cart.Save(); // resolved
          Map(delegate(Cart cart) { cart.Save(); }); // resolved
          make().Save(); // resolved
        }
      }`,
  }));

it("finds an extension method that is named as a property is", () =>
  checkCallers({
    "A.cs": `class Table { public string Title { get; set; } }
      static class Tables {
        public static Table <|>Title(this Table table, string text) => table;
        public static Table Untitled(this Table table) => Title(table, ""); // resolved
      }
      class A {
        void Run(Table table) => table.Title("Sales"); // resolved
        string Read(Table table) => table.Title;
      }`,
  }));

it("keeps the receiver's type through a generic extension method", () =>
  checkCallers({
    "A.cs": `${SHOP}static class Chains { public static T Logged<T>(this T item) where T : class => item; }
      class A {
        void One(Cart cart) => cart.Logged().Save(); // resolved
        void Static(Cart cart) => Chains.Logged(cart).Save(); // resolved
        void Other(Photo photo) => photo.Logged().Save();
      }`,
  }));

it("finds the extensions and the base of a class from any of its parts", async () => {
  await checkCallers({
    "A.cs": `partial class Border {}`,
    "B.cs": `partial class Border {} static class Borders { public static void <|>Draw(this Border border) {} }`,
    "C.cs": `class C { void Run(Border border) => border.Draw(); } // resolved`,
  });
  await checkCallers({
    "A.cs": `class Writer { public virtual void <|>Flush() {} } partial class Text : Writer {}`,
    "B.cs": `partial class Text { public override void Flush() => base.Flush(); } // resolved`,
  });
});

it("does not let an explicit implementation hide an inherited method", () =>
  checkCallers({
    "A.cs": `class Container { public void <|>Put(object item) {} }
      interface IBag { void Put(string item); }
      class Bag : Container, IBag { void IBag.Put(string item) {} }
      class A { void Run(Bag bag) => bag.Put(5); } // resolved`,
  }));

it("reads what options, lazy values, tasks and patterns hold", () =>
  checkCallers({
    "A.cs": `${SHOP}class Box { public Photo Value; }
      class A {
        void Option(IOptions<Cart> options) => options.Value.Save(); // resolved
        void Nullable(Cart? cart) => cart.Value.Save(); // resolved
        void Waited(Task<Cart> task) => task.Result.Save(); // resolved
        void Matched(object item) { if (item is Cart { Size: 1 } cart) cart.Save(); } // resolved
        void Paired(object item) { if (item is (Cart cart, int size)) cart.Save(); } // resolved
        void Own(Box box) => box.Value.Save();
      }`,
  }));

it("reads an interface whose methods have a body only under a condition", () =>
  checkCallers({
    "Log.cs": `interface ILog {
      void Flush()
#if DEFAULTS
      { Close(); }
#else
      ;
#endif
      void <|>Note(string text);
    }`,
    "A.cs": `class A { void Run(ILog log) => log.Note(""); } // resolved`,
  }));

it("follows a using that the project file declares", () =>
  checkCallers({
    "Shop.csproj": `<Project><ItemGroup><Using Include="Shop.Tax" /></ItemGroup></Project>`,
    "Tax.cs": `namespace Shop.Tax; public static class Rates { public static int <|>Vat() => 1; }`,
    "Other.cs": `namespace Other; public static class Rates { public static int Vat() => 2; }`,
    "A.cs": `Rates.Vat(); // resolved`,
  }));

it("knows the variables of a deconstruction, a query and a look-up", () =>
  checkCallers({
    "A.cs": `class Cart { public int <|>Total() => 1; }
class Bill { public int Total() => 1; }
class Till {
  void Close(Dictionary<string, Cart> byName, List<Cart> all, (Cart, int) pair, object any) {
    foreach (var (name, one) in byName) one.Total(); // resolved
    var (first, count) = pair;
    first.Total(); // resolved
    var sums = from item in all let same = item select same.Total(); // resolved
    if (byName.TryGetValue("a", out var found)) found.Total(); // resolved
    (any switch { Cart c => c, _ => first }).Total(); // resolved
    all.Select(x => x).OfType<Cart>().First().Total(); // resolved
  }
}`,
  }));

it("resolves an enum's member, also in attributes and `nameof`", () =>
  checkCallers({
    "State.cs": "enum State { <|>Open, Closed = Open + 1 } // resolved\nenum Door { Open }",
    "Use.cs": `class Use {
      [Default(State.Open)] public State Now { get; set; } // resolved
      [Default(Value = State.Open)] State before; // resolved
      void Set([Default(State.Open)] State next) { } // resolved
      string Name() => nameof(State.Open); // resolved
      bool Is() => Now is State.Open; // resolved
      bool Is(Door door) => door == Door.Open;
      int Rank() => Now switch { State.Open => 1, _ => 0 }; // resolved
    }`,
  }));

it("gives `new()` the type of its parameter or member", () =>
  checkCallers({
    "A.cs": `class Options { public int <|>Size; }
      class Page { public int Size; public Options Options; }
      class Use {
        void Show(Options options) { }
        void Run() {
          Show(new() { Size = 1 }); // resolved
          var page = new Page { Size = 2,
            Options = new() { Size = 3 } }; // resolved
        } }`,
  }));

it("takes the extension of the namespace that is open, among any number", () => {
  const mapper = (version, mark = "") =>
    `namespace Api.V${version}; public static class Mapper { [Pure("a")] public static int ${mark}ToResource(this Tag tag) => 1; }`;
  const caller = (version) => `namespace Api.V${version}; class Use { int Get(Tag tag) => tag.ToResource(); }`;
  return checkCallers({
    "Tag.cs": "public class Tag { }",
    ...Object.fromEntries(Array.from({ length: 40 }, (_, version) => [`m${version}/Mapper.cs`, mapper(version)])),
    "z/Mapper.cs": mapper(99, "<|>"),
    "Near.cs": `${caller(99)} // resolved`,
    "Far.cs": caller(1),
  });
});

it("tells a generic method from its plain overload", () =>
  checkCallers({
    "A.cs": `class Library {
      public object <|>Find(int id) => null;
      public T Find<T>(int id) => default;
      void Run() {
        Find<string>(1);
        Find(1); // resolved
      } }`,
  }));

it("takes a parameter in a class's head for the inherited member of its name", () =>
  checkCallers({
    "a.cs": `record Base(string <|>Name);
record Sub(string Name, int Age) // probable
  : Base(Name); // probable
record Other(string Name);
class Page {
  void Show(Sub s) => Use(s.Name); // probable
  void Hide(Other o) => Use(o.Name);
}`,
  }));
