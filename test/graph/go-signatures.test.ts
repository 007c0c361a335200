import { it } from "vitest";
import { checkCallers } from "./check.js";

const PACKAGES = {
  "go.mod": "module example.com/shop\n",
  "money/money.go": "package money\ntype Price int\n",
};
const HEAD = `package shop
import (
	"time"
	"example.com/shop/money"
)
type Price int
type Cost = money.Price
`;

/** Traces from the method to a call on the interface, and back. */
async function checkBothWays(required, declared, mark) {
  const source = (onInterface, onType, receiver) => ({
    ...PACKAGES,
    "a.go": `${HEAD}type Till interface { ${onInterface}Ring${required} }
type Drawer struct{}
func (Drawer) ${onType}Ring${declared} { panic(0) }
func run(value ${receiver}) { apply(value.Ring) } ${mark}`,
  });
  await checkCallers(source("", "<|>", "Till"));
  await checkCallers(source("<|>", "", "Drawer"));
}

it.each([
  ["() error", "()"],
  ["() string", "() error"],
  ["() (int, error)", "() int"],
  ["() (int, error)", "() (int64, error)"],
  ["() Price", "() money.Price"],
  ["() Price", "() int"],
  ["() Price", "() time.Duration"],
  ["(id int)", "(id string)"],
  ["(ids []int)", "(ids []string)"],
  ["(ids []int)", "(ids ...int)"],
])("does not take Ring%s for Ring%s", (required, declared) => checkBothWays(required, declared, ""));

it.each([
  ["()", "()"],
  ["(int, int) (int, error)", "(a, b int) (n int, err error)"],
  ["() error", "() (err error)"],
  ["() money.Price", "() Cost"],
  ["([]byte) rune", "(data []uint8) int32"],
  ["(any)", "(value interface{})"],
  ["(...string)", "(names ...string)"],
  ["(func(int)) time.Duration", "(each func(n int)) time.Duration"],
])("takes Ring%s for Ring%s", (required, declared) => checkBothWays(required, declared, "// probable"));

it("compares the interface's other methods too", () =>
  checkCallers({
    ...PACKAGES,
    "a.go": `package shop
type Store interface { Save(); Close() error }
type Saver interface { Save(); Close() }
type Disk struct{}
func (Disk) <|>Save() {}
func (Disk) Close() {}
func store(value Store) { value.Save() }
func save(value Saver) { value.Save() } // probable`,
  }));

it("lets a type parameter stand for any type", () =>
  checkCallers({
    ...PACKAGES,
    "a.go": `package shop
type Source[T any] interface { Next() T }
type Counter struct{}
func (Counter) <|>Next() int { return 0 }
func drain(source Source[int]) { source.Next() } // probable`,
  }));

it("lets a receiver's type parameter stand for any type, even under a declared type's name", () =>
  checkCallers({
    ...PACKAGES,
    "a.go": `package shop
type Item struct{}
type Numbers interface { Next() int }
type Queue[T any] struct{}
func (Queue[Item]) <|>Next() Item { panic(0) }
func drain(numbers Numbers) { numbers.Next() } // probable`,
  }));

it("matches a method that is not exported within its own package only", () =>
  checkCallers({
    ...PACKAGES,
    "a.go": `package shop
type cleaner interface { cleanup() }
type Cart struct{}
func (Cart) <|>cleanup() {}
func tidy(value cleaner) { value.cleanup() } // probable`,
    "other/other.go": `package other
import "example.com/shop"
var cart shop.Cart
type cleaner interface { cleanup() }
func tidy(value cleaner) { value.cleanup() }`,
  }));
