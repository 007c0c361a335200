import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";
import { checkCallers } from "./check.js";

it("follows packages and static imports", () =>
  checkCallers({
    "shop/tax/Tax.java": `package shop.tax;
      public class Tax {
        public static int <|>vat(int net) { return 1; }
        static int rate = vat(1); // resolved
      }`,
    "shop/tax/Near.java": `package shop.tax;
      class Near { void run() { Tax.vat(1); } } // resolved`,
    "other/Tax.java": `package other;
      public class Tax { static int vat(int net) { return Tax.vat(net); } }`,
    "shop/A.java": `package shop;
      import static shop.tax.Tax.vat;
      class A { void run() { vat(1); } // resolved
        class Inner { int vat(int n) { return vat(n); } } }`,
    "shop/B.java": `package shop;
      import shop.tax.*;
      class B { void run() { stream.map(Tax::vat); // resolved
        other.Tax.vat(1);
        shop.tax.Tax.vat(1); } } // resolved`,
    "shop/C.java": `package shop;
      import library.Tax;
      class C { void run() { Tax.vat(1); } }`,
  }));

it("tells the receiver's type, and keeps namesakes apart", () =>
  checkCallers({
    "Users.java": `class Users {
        void <|>save() {}
        static Users open() { return new Users(); }
      }
      class Admins extends Users { void flush() { save(); } } // resolved
      class Files { void save() {} }`,
    "Service.java": `import java.util.List;
      class Service {
        private final Users users;
        Service(Users users) { this.users = users; }
        void run(List<Users> all) {
          users.save(); // resolved
          { Files users = new Files(); users.save(); }
          this.users.save(); // resolved
          var admins = new Admins(); admins.save(); // resolved
          Users.open().save(); // resolved
          all.get(0).save(); // resolved
          all.forEach(each -> each.save()); // resolved
        }
      }`,
  }));

const stores = (onInterface, onClass) => `interface Store { void ${onInterface}save(); }
  class Disk implements Store { public void ${onClass}save() {} }
  class Photo { void save() { save(); } }
`;

it("goes from an implementation to its interface's callers", () =>
  checkCallers({ "A.java": `${stores("", "<|>")}class A { void run(Store store) { store.save(); } } // probable` }));

it("goes from an interface to its implementations' callers", () =>
  checkCallers({ "A.java": `${stores("<|>", "")}class A { void run(Disk disk) { disk.save(); } } // probable` }));

it("does not let a private method override another", () =>
  checkCallers({
    "A.java": `class Base { private void push() {} void run() { push(); } }
      class Child extends Base { private void <|>push() {} }`,
  }));

it("picks an overload by its number of arguments", () =>
  checkCallers({
    "A.java": `class A {
        void save() { save(1); } // resolved
        void <|>save(int id) {}
        void run() { save(); }
      }`,
  }));

it("is not sure of an overload that differs only in its types", () =>
  checkCallers({
    "A.java": `class A {
        void save(String name) {}
        void <|>save(int id) {}
        void run() { save(Library.key()); } // ambiguous
      }`,
  }));

it("picks a constructor by its number of arguments", () =>
  checkCallers({
    "A.java": `class A {
        A() { this(1); } // resolved
        <|>A(int id) {}
        Object one = new A(1); // resolved
        Object none = new A();
      }`,
  }));

it("finds the reads of an annotation's element", () =>
  checkCallers({
    "Timed.java": `@interface Timed { String <|>name() default ""; }`,
    "A.java": `class A { String run(Timed timed) { return timed.name(); } } // resolved`,
  }));

it("follows a call through what Lombok generates, and through a mock", () =>
  checkCallers({
    "Users.java": `class Users { void <|>save() {} }
      class Files { void save() {} }`,
    "Shop.java": `import lombok.*;
      @Data @Builder class Shop { private Users users; private Files files; }
      class Stall { @Getter private Users users; @Getter private Files files;
        Files getUsers() { return files; } }`,
    "Service.java": `import static org.mockito.Mockito.*;
      class Service { void run(Shop shop, Stall stall, Users users, Files files) {
        shop.getUsers().save(); // resolved
        shop.getFiles().save();
        stall.getUsers().save();
        Shop.builder().files(files).build().getUsers().save(); // resolved
        verify(users, times(1)).save(); // resolved
        doNothing().when(files).save();
        java.util.Objects.requireNonNull(users).save(); // resolved
      } }`,
  }));

it("keeps a call of a record's accessor on an object of unknown type", async () => {
  const root = makeFolder({
    "Message.java": "record Message(String roleName) {}",
    "Page.java": "class Page { void f() { lib.Inbox.all().forEach(each -> each.roleName()); } }",
  });
  const { items } = (await openNavigator(root).traceCallers({ symbol: "Message.roleName" })).data;
  expect(items).toMatchObject([{ path: "Page.java", confidence: "ambiguous" }]);
});

it("looks past a base's private field, to the class around", () =>
  checkCallers({
    "Task.java": "class Task { private static Log LOGGER; }",
    "Trigger.java": `class Trigger { private static Log <|>LOGGER;
      static class Cron extends Task { void run() { LOGGER.info(); } } } // resolved`,
  }));

it("passes over an overload that is private to another file", () =>
  checkCallers({
    "Icons.java": "class Icons { public void <|>find(Object url) {}\nprivate void find(String url) {} }",
    "Use.java": `class Use { void run(Icons icons) { icons.find("a"); } } // resolved`,
  }));

it("counts an annotation's argument as a use of its element", () =>
  checkCallers({
    "As.java": "@interface As { String <|>target(); }\n@interface To { String target(); }",
    "Use.java": `class Use {
      @As(target = "a") void first() {} // resolved
      @To(target = "a") void second() {} }`,
  }));

it("lets a setter that Lombok writes implement an interface's", () =>
  checkCallers({
    "Kinded.java": "interface Kinded { void <|>setKind(String kind); }",
    "Post.java": "import lombok.Data;\n@Data class Post implements Kinded { private String kind; }",
    "Use.java": `class Use { void run(Post post) { post.setKind("a"); } } // probable`,
  }));

it("finds the calls of a private member in other files, which do not compile, and reflection", () =>
  checkCallers({
    "Cart.java": "class Cart { private void <|>addUp() {}\nvoid run() { addUp(); } } // resolved",
    "Use.java": "class Use { void run(Shop shop) { shop.cart.addUp(); } } // resolved",
    "Shop.java": "class Shop { Cart cart; }",
    "Gift.java": "class Gift extends Cart { void wrap() { addUp(); } } // resolved",
    "Probe.java": `class Probe { void run(Class<?> type) {
      addUp();
      type.getDeclaredMethod("addUp"); // ambiguous
    } }`,
  }));

it("seeks a switch's label in the enum that is switched on", () =>
  checkCallers({
    "A.java": `enum State { <|>HALF_OPEN }
      enum Door { HALF_OPEN }
      class A { void run(State state, Door door) {
        switch (state) { case HALF_OPEN -> {} } // resolved
        switch (door) { case HALF_OPEN: break; }
        switch (Library.next()) { case HALF_OPEN -> {} } // ambiguous
      } }`,
  }));

it("sets aside a name in an attribute of a reference page, but not in a template there", () =>
  checkCallers({
    "Cart.java": "public class Cart { public void <|>addUp() { }\nvoid run() { addUp(); } } // resolved",
    "docs/api/cart.html": '<a anchor-label="addUp"></a>',
    "docs/demo.html": "<p>{{ cart.addUp() }}</p> // ambiguous",
  }));
