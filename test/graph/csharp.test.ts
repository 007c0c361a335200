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
