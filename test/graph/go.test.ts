import { it } from "vitest";
import { checkCallers } from "./check.js";

const MODULE = { "go.mod": "module example.com/shop\n" };

it("follows modules, packages and aliases, and respects shadowing", () =>
  checkCallers({
    ...MODULE,
    "tax/tax.go": `package tax
func <|>Vat() int { return 1 }`,
    "tax/gross.go": `package tax
var rate = Vat() // resolved
func shadowed() {
	Vat := Vat() // resolved
	_ = Vat
}`,
    "tax/tax_test.go": `package tax_test
import . "example.com/shop/tax"
func TestVat() { Vat() } // resolved`,
    "other/tax/tax.go": `package tax
func Vat() {}
func own() { Vat() }`,
    "main.go": `package main
import (
	levy "example.com/shop/tax"
	"example.com/shop/other/tax"
)
func main() {
	levy.Vat() // resolved
	tax.Vat()
	apply(levy.Vat) // resolved
}`,
  }));

it("finds a function under its package's name, and never as another's member", () =>
  checkCallers({
    ...MODULE,
    "go-tax/tax.go": "package tax\nfunc <|>Vat() int { return 1 }",
    "go-tax/gen.go": 'package main\nimport "example.com/shop/go-tax"\nfunc main() { tax.Vat() } // resolved',
    "main.go": `package main
import "example.com/shop/go-tax"
func main() {
	tax.
		Vat() // resolved
	unknown().Vat()
}
func hidden(tax Table) { tax.Vat() }`,
    "edited.go": 'package main\nimport "example.com/shop/go-tax"\nvar rate = tax.Vat() // resolved\nfunc open() {',
  }));

it("tells the receiver's type through fields, results and embedding", () =>
  checkCallers({
    ...MODULE,
    "users.go": `package shop
type Users struct{}
type Files struct{}
type Admins struct{ *Users }
func Open() (*Users, error) { return nil, nil }
func (f Files) Save() {}`,
    "save.go": `package shop
func (u *Users) <|>Save() {}
func (u *Users) Flush() { u.Save() } // resolved`,
    "service.go": `package shop
type Service struct { users *Users; files Files }
func (s *Service) Run(admins Admins, all []Users, any interface{}) {
	s.users.Save() // resolved
	s.files.Save()
	admins.Save() // resolved
	opened, _ := Open()
	opened.Save() // resolved
	(&Users{}).Save() // resolved
	for _, each := range all { each.Save() } // resolved
	any.(Files).Save()
	defer later(opened.Save) // resolved
}`,
  }));

const stores = (onInterface, onType) => `package shop
type Store interface {
	${onInterface}Save(id int) error
	Close()
}
type Disk struct{}
func (Disk) ${onType}Save(id int) error { return nil }
func (Disk) Close() {}
type Photo struct{}
func (Photo) Save(id int) error { return nil }
func other(photo Photo) { photo.Save(1) }
`;

it("goes from an implementation to its interface's callers", () =>
  checkCallers({ ...MODULE, "a.go": `${stores("", "<|>")}func run(store Store) { store.Save(1) } // probable` }));

it("goes from an interface to the callers of types that have all its methods", () =>
  checkCallers({ ...MODULE, "a.go": `${stores("<|>", "")}func run(disk Disk) { disk.Save(1) } // probable` }));
