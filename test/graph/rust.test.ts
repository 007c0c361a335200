import { it } from "vitest";
import { checkCallers } from "./check.js";

const CRATE = { "Cargo.toml": `[package]\nname = "the-shop"\n` };

it("follows mod, use, crate and super, and respects shadowing", () =>
  checkCallers({
    ...CRATE,
    "src/lib.rs": `mod cart; pub mod tax; pub use tax::rates::vat as levy;`,
    "src/tax/mod.rs": `pub mod rates;
      fn gross() { self::rates::vat(); } // resolved`,
    "src/tax/rates.rs": `pub fn <|>vat() {}
      mod tests { use super::*;
        fn check() { assert_eq!(vat(), 1); } } // resolved`,
    "src/cart.rs": `use crate::tax::{rates::{self, vat}};
      fn total() {
        vat(); // resolved
        rates::vat(); // resolved
        crate::levy(); // resolved
        super::tax::rates::vat(); // resolved
        items.map(vat); // resolved
        library::vat();
        let vat = || 1; vat();
      }`,
    "tests/a.rs": `fn outside() { the_shop::levy(); } // resolved`,
  }));

it("tells the receiver's type, and keeps namesakes apart", () =>
  checkCallers({
    ...CRATE,
    "src/lib.rs": `mod service; mod users;`,
    "src/users.rs": `pub struct Users; pub struct Files;
      impl Users {
        pub fn <|>save(&self) {}
        pub fn open() -> Result<Self, Error> { Ok(Users) }
      }
      impl Users {
        fn flush(&self) { self.save(); // resolved
          Self::save(self); } // resolved
      }
      impl Files { pub fn save(&self) {} }`,
    "src/service.rs": `use crate::users::*; use std::sync::Arc;
      struct Service { users: Arc<Users>, files: Files }
      impl Service {
        fn run(&self, maybe: Option<&Users>, all: Vec<Users>) {
          self.users.save(); // resolved
          self.files.save();
          Users::open()?.save(); // resolved
          if let Some(users) = maybe { users.save(); } // resolved
          for each in all.iter() { each.save(); } // resolved
        }
      }
      impl Users { fn elsewhere(&self) { self.save(); } } // resolved`,
  }));

const stores = (onTrait, onImpl) => `trait Store { fn ${onTrait}save(&self); }
  struct Disk; struct Photo;
  impl Store for Disk { fn ${onImpl}save(&self) {} }
  impl Photo { fn save(&self) { self.save() } }
`;

it("goes from an implementation to its trait's callers", () =>
  checkCallers({
    ...CRATE,
    "src/lib.rs": `${stores("", "<|>")}fn boxed(store: Box<dyn Store>) { store.save(); } // probable
      fn bounded<S>(store: S) where S: Store { store.save(); } // probable`,
  }));

it("goes from a trait to its implementations' callers", () =>
  checkCallers({ ...CRATE, "src/lib.rs": `${stores("<|>", "")}fn run(disk: Disk) { disk.save(); } // probable` }));

it("finds a trait's default method", () =>
  checkCallers({
    ...CRATE,
    "src/lib.rs": `trait Store { fn <|>flush(&self) {} }
      struct Disk; impl Store for Disk {}
      fn run(disk: &Disk) { disk.flush(); } // resolved`,
  }));

it("knows a crate whose manifest has a list before its name", () =>
  checkCallers({
    "tax/Cargo.toml": `[package]\nauthors = ["Ann"]\nname = 'shop-tax'\n\n[[bin]]\nname = "tool"\n`,
    "tax/src/lib.rs": `pub fn <|>vat() {}`,
    "cart/src/lib.rs": `fn total() { shop_tax::vat(); } // resolved`,
  }));

const SHOP = `pub struct Cart; pub struct Photo;
  impl Cart { pub fn <|>save(&self) {} }
  impl Photo { pub fn save(&self) {} }
`;

it("types what a pattern takes out of an enum's variant", () =>
  checkCallers({
    ...CRATE,
    "src/lib.rs": `${SHOP}enum Item { One(Cart), Two(Photo, Cart), Named { cart: Cart, photo: Photo } }
      impl From<Photo> for Item { fn from(_: Photo) -> Self { todo!() } }
      impl Item {
        fn run(&self) {
          use self::Item::*;
          match self {
            One(ref cart) => cart.save(), // resolved
            Self::Two(_, cart) => cart.save(), // resolved
            Item::Two(photo, _) => photo.save(),
            Two(.., last) => last.save(), // ambiguous
            Self::Named { cart, .. } => cart.save(), // resolved
            Self::Named { photo: picture, .. } => picture.save(),
          }
        }
      }
      fn foreign(poll: Poll<Cart>) { if let Poll::Ready(item) = poll { item.save() } } // ambiguous
      fn wrapped(State(cart): State<Cart>) { cart.save() } // resolved`,
  }));

it("gives a variant with named fields its enum's methods", () =>
  checkCallers({
    ...CRATE,
    "src/lib.rs": `enum Fault { Late { days: u32 } } struct Note;
      impl Fault { fn <|>show(&self) {} }
      impl Note { fn show(&self) {} }
      fn run() { Fault::Late { days: 1 }.show() } // resolved`,
  }));

it("takes bounds from the impl block and from associated types", () =>
  checkCallers({
    ...CRATE,
    "src/lib.rs": `${stores("<|>", "")}struct Holder<S> { store: S }
      impl<S: Store> Holder<S> { fn run(&self) { self.store.save() } } // resolved
      trait Source { type Target: Store; fn target(&self) -> Self::Target;
        fn run(&self) { self.target().save() } // resolved
      }`,
  }));

it("looks through a cell, and into a closure that a macro is given", () =>
  checkCallers({
    ...CRATE,
    "src/lib.rs": `${SHOP}fn cell(cart: RefCell<Cart>) { cart.borrow_mut().save() } // resolved
      case!(one, |photo: Photo, mut cart: &mut Cart| {
        cart.save(); // resolved
        photo.save();
      });
      case!(two, |cart| cart.save()); // ambiguous`,
  }));

it("follows extern crate, and a library whose root the manifest names", () =>
  checkCallers({
    "tax/Cargo.toml": `[package]\nname = "shop-tax"\n\n[lib]\npath = "tax.rs"\n`,
    "tax/tax.rs": `pub mod rates;`,
    "tax/rates.rs": `pub fn <|>vat() {}
      fn again() { crate::rates::vat(); } // resolved`,
    "shop/Cargo.toml": `[package]\nname = "shop"\n`,
    "shop/src/lib.rs": `pub extern crate shop_tax as tax;`,
    "cart/src/lib.rs": `fn total() { shop::tax::rates::vat(); } // resolved`,
  }));

it("knows a test file that is a module of another", () =>
  checkCallers({
    ...CRATE,
    "tests/all.rs": `mod carts;\nmod util;`,
    "tests/util.rs": `pub fn <|>sample() {}`,
    "tests/carts.rs": `mod empty;\nfn run() { crate::util::sample(); } // resolved`,
    "tests/carts/empty.rs": `fn run() { crate::util::sample(); } // resolved`,
    "tests/alone.rs": `mod util { pub fn sample() {} }\nfn run() { crate::util::sample(); }`,
  }));

it("reads the items in a macro's braces past an inner attribute and another macro's definition", () =>
  checkCallers({
    ...CRATE,
    "src/lib.rs": `feature! {
    #![any(feature = "net")]

    macro_rules! each {
        ($name:ident) => { $name };
    }

    pub fn <|>connect() {}
}
fn run() { connect() } // resolved`,
  }));

it("sees into a lock's guard, a slice pattern, a map's entry and an enumeration", () =>
  checkCallers({
    "lib.rs": `struct Cart;
impl Cart { fn <|>total(&self) {} }
struct Bill;
impl Bill { fn total(&self) {} }
async fn close(shared: Arc<RwLock<Cart>>, all: Vec<Cart>, by_id: HashMap<u8, Cart>) {
    shared.read().await.total(); // resolved
    if let [first, ..] = &all { first.total(); } // resolved
    for (_, one) in &by_id { one.total(); } // resolved
    for (_, one) in all.iter().enumerate() { one.total(); } // resolved
}`,
  }));

it("resolves the uses of a field", () =>
  checkCallers({
    "lib.rs": `struct Cart { <|>total: u8 }
struct Bill { total: u8 }
fn a(cart: Cart) -> u8 { cart.total } // resolved
fn b(bill: Bill) -> u8 { bill.total }`,
  }));

it("reads the items of cfg_if! and lazy_static!", () =>
  checkCallers({
    "Cargo.toml": '[package]\nname = "a"',
    "src/lib.rs": `cfg_if! {
    if #[cfg(unix)] {
        fn open() {
            LIMIT.get(); // resolved
        }
    } else {
        fn close() {}
    }
}
lazy_static! {
    static ref <|>LIMIT: Limit = Limit::new();
}`,
  }));

it("follows a wrapper's call of the method that it hides", () =>
  checkCallers({
    "src/lib.rs": `pub struct Inner;
impl Inner { pub fn <|>size(&self) {} }
pub struct Wrapper(Inner);
impl std::ops::Deref for Wrapper { type Target = Inner; fn deref(&self) -> &Inner { &self.0 } }
impl Wrapper {
  fn size(&self) { (**self).size(); } // resolved
  fn again(&self) { (*self).size(); }
}`,
  }));

it("follows a module that a branch of cfg_select! declares", () =>
  checkCallers({
    "Cargo.toml": '[package]\nname = "shop"',
    "src/lib.rs": 'cfg_select! {\n  feature = "full" => {\n    pub mod text;\n  }\n  _ => {}\n}',
    "src/text.rs": "pub fn <|>render() {}",
    "tests/a.rs": "use shop::text::render;\nfn f() { render(); } // resolved",
  }));

it("lets no struct with named fields hide a function", () =>
  checkCallers({
    "src/lib.rs": "pub fn <|>Point(x: i32) {}\nfn run() {\n  struct Point { x: i32 }\n  Point(1); // resolved\n}",
  }));

it("does not take an argument's attribute for an argument", () =>
  checkCallers({
    "src/lib.rs": `struct Cart;
impl Cart { fn <|>ship(&self) {} }
struct Order;
impl Order { fn ship(&self) {} }
fn each(run: impl Fn(Cart)) {}
fn main() { each(#[allow(unused)] |cart| cart.ship()); } // resolved`,
  }));
