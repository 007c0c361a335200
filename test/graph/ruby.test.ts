import { describe, expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";
import { checkCallers } from "./check.js";

describe("Ruby callers", () => {
  it("follows include, a reopened class and calls without parentheses", () =>
    checkCallers({
      "lib/shop/pricing.rb": `module Shop\n  module Pricing\n    def <|>total\n    end\n  end\nend`,
      "lib/shop/cart.rb": `module Shop\n  class Cart\n    include Pricing\n  end\nend`,
      "lib/shop/more.rb": `class Shop::Cart
  def show
    puts total # resolved
  end
  def hidden(total)
    total
  end
end
class Bill
  def total; end
end
Shop::Cart.new.total # resolved
Bill.new.total`,
    }));

  it("keeps a class's methods apart from its objects', and follows extend", () =>
    checkCallers({
      "a.rb": `module Finder
  def <|>lookup(id); end
end
class User
  extend Finder
  def lookup(id); end
  class << self
    def first_one
      lookup 1 # resolved
    end
  end
  def again
    lookup 2
    self.class.lookup 3 # resolved
  end
end
User.lookup(4) # resolved`,
    }));

  it("finds a constant in an included module, and an object's method from a block in its class", () =>
    checkCallers({
      "lib/jobs.rb": `module Jobs\n  class Pool\n    def <|>future; end\n  end\nend\nclass Other\n  def future; end\nend`,
      "lib/use.rb": `class Use < Spec
  include Jobs
  def pool
    Pool.new
  end
  it "runs" do
    pool.future # resolved
  end
end`,
    }));

  it("puts a prepended module before the class", () =>
    checkCallers({
      "a.rb": `module Logged\n  def <|>save; end\nend\nclass Note\n  prepend Logged\n  def save; end\nend\nNote.new.save # probable`,
    }));

  it("follows attributes, instance variables and Rails' names", () =>
    checkCallers({
      "app/models/admin/user.rb": `class Admin::User < ApplicationRecord\n  attr_accessor :<|>nick\nend`,
      "app/models/team.rb": `class Team\n  attr_reader :nick\nend`,
      "app/controllers/admin/users_controller.rb": `module Admin
  class UsersController
    def load
      @user = User.find(1)
    end
    def show
      @user.nick # resolved
      Team.new.nick
    end
  end
end`,
    }));

  it("counts super, send and a callback's symbol", () =>
    checkCallers({
      "a.rb": `class Base
  before_action :check # resolved
  def <|>check; end
  def run
    send(:check) # resolved
  end
end
class Child < Base
  def check
    super # resolved
  end
end`,
    }));

  it.each(["Cart#empty?", "Cart::empty?", "Cart.empty?"])("accepts the name %s", async (symbol) => {
    const root = makeFolder({ "a.rb": "class Cart\n  def empty?; end\nend\nCart.new.empty?\n" });
    const { data } = await openNavigator(root).traceCallers({ symbol });
    expect(data.items.map(({ line }) => line)).toEqual([4]);
  });
});

describe("Ruby's receivers", () => {
  const RIVAL = "class Review\n  def approve; end\nend";

  it("follows associations, queries and delegation", () =>
    checkCallers({
      "comment.rb": "module Blog\n  class Comment < ApplicationRecord\n    def <|>approve; end\n  end\nend",
      "review.rb": RIVAL,
      "post.rb": `class Post < ApplicationRecord
  has_many :notes, class_name: "Blog::Comment"
  has_many :reviews
  belongs_to :pinned, class_name: "Blog::Comment"
  delegate :approve, to: :pinned # resolved
  def run
    notes.each { |each| each.approve } # resolved
    notes.where(open: true).each(&:approve) # resolved
    Blog::Comment.where(open: true).first.approve # resolved
    reviews.each(&:approve)
  end
end`,
    }));

  it("follows a Struct, a class_eval and a module's included hook", () =>
    checkCallers({
      "a.rb": `module Audited
  def self.included(base); base.extend(Helpers); end
  module Helpers
    def <|>audit; end
  end
end
Point = Struct.new(:x) do
  include Audited
  audit # resolved
end
Point.class_eval do
  def self.again; audit; end # resolved
end`,
    }));

  it("follows a job, a mailer and a validation's condition", async () => {
    await checkCallers({
      "job.rb": "class Reindex < ApplicationJob\n  def <|>perform(id); end\nend",
      "use.rb": "Reindex.perform_later(1) # resolved\nOther.perform_later(1)",
    });
    await checkCallers({
      "job.rb": "class MailJob < ApplicationJob\n  def <|>perform; end\nend\nclass SweepJob\n  def perform; end\nend",
      "use.rb": "MailJob.set(wait: 5).perform_later # resolved\nSweepJob.set(wait: 5).perform_later",
    });
    await checkCallers({
      "a.rb": "class PostMailer < ApplicationMailer\n  def <|>notice; end\nend\nPostMailer.notice.deliver # resolved",
    });
    await checkCallers({
      "a.rb": `class Post < ApplicationRecord
  validates :title, presence: true, if: :live # resolved
  after_commit -> { live } # resolved
  def <|>live; end
end`,
    });
  });

  it("follows RSpec's let and described_class", () =>
    checkCallers({
      "comment.rb": "class Comment\n  def <|>approve; end\nend",
      "review.rb": RIVAL,
      "comment_spec.rb": `RSpec.describe Comment do
  let(:mine) { described_class.new }
  let(:other) { Review.new }
  it "approves" do
    mine.approve # resolved
    subject.approve # resolved
    other.approve
  end
end`,
    }));

  it("keeps the unknown half of a value, follows a factory, and guesses by a name", () =>
    checkCallers({
      "review.rb": RIVAL,
      "comment.rb": `class Comment
  def <|>approve; end
end
def make(kind) = kind.new
def run(given, last_comment, review)
  (given || Review.new).approve # ambiguous
  make(Comment).approve # resolved
  make(Review).approve # ambiguous
  last_comment.approve # probable
  review.approve # ambiguous
end`,
    }));

  it("lets a class method call a subclass's, and a subclass run an inherited constructor", async () => {
    await checkCallers({
      "a.rb": `class Base
  def self.build; hook; end # probable
  def self.hook; end
end
class Sub < Base
  def self.<|>hook; end
end
Base.hook`,
    });
    await checkCallers({
      "a.rb": `class Base
  def <|>initialize(a); end
end
class Heir < Base; end
class Own < Base
  def initialize; end
end
Heir.new(1) # resolved
Own.new`,
    });
  });
});

it("infers a receiver from what is passed, yielded, stored and tested", () =>
  checkCallers({
    "lib/pen.rb": `class Pen
  def <|>refill; end
  def self.borrow = yield(new)
  def self.lend(&block) = borrow(&block)
end
class Tank
  def refill; end
end`,
    "lib/desk.rb": `class Desk
  attr_writer :spare
  def initialize(tool, other: nil)
    @tool, @other, @drawer = tool, other, []
  end
  def keep(thing) = @drawer << thing
  def tidy(found)
    @tool.refill # probable
    @other.refill # ambiguous
    @spare.refill # probable
    @drawer.each { |each| each.refill } # probable
    found.refill if found.is_a?(Pen) # resolved
    Pen.lend { |it| it.refill } # probable
    ::Library::Pen.refill # ambiguous
  end
end
desk = Desk.new(Pen.new, other: Tank.new)
desk.spare = Pen.new
desk.keep(Pen.new)`,
  }));

it("guesses a variable's class by the other methods that are called on it", () =>
  checkCallers({
    "lib/shop.rb": `class Coat
  def <|>price; end
  def sleeves; end
end
class Hat
  def price; end
end
def tag(item) = item.price # probable
def fold(item) = item.sleeves
def sell(other) = other.price # ambiguous`,
  }));

it("follows a module that is prepended from outside, and a class that is only a value", () =>
  checkCallers({
    "lib/cart.rb": `class Cart\n  def total; end\nend\nclass Bill\n  def total; end\nend`,
    "lib/audit.rb": `module Plugin\n  module Audit\n    def <|>total; end\n  end\n  Cart.prepend(Audit)\nend`,
    "lib/use.rb": `Cart.new.total # probable
kind = Class.new(Cart)
kind.new.total # probable
Class.new(Bill).new.total`,
  }));

it("lets a module call a method that only a later subclass has", () =>
  checkCallers({
    "lib/walk.rb": `module Walk\n  include Enumerable\n  def all\n    step # probable\n  end\nend`,
    "lib/node.rb": `class Node\n  include Walk\nend\nclass Clock\n  def step; end\nend`,
    "lib/leaf.rb": `class Leaf < Node\n  def <|>step; end\nend`,
  }));

it("takes a class's own method for an override of one that it was extended with", () =>
  checkCallers({
    "lib/base.rb": `module Macros\n  def setup\n    build # probable\n  end\n  def build; end\nend`,
    "lib/tool.rb": `class Tool\n  extend Macros\n  def self.<|>build; end\nend`,
  }));

it("infers from the result of a guess, from the number of arguments, and from an assignment in a block", () =>
  checkCallers({
    "lib/page.rb": `class Page\n  def <|>draw(x, y); end\nend\nclass Card\n  def draw; end\nend`,
    "lib/book.rb": `class Book\n  def open_page\n    Page.new\n  end\nend`,
    "lib/use.rb": `def a(thing, others)
  thing.open_page.draw(*others) # probable
  thing.draw(1, 2) # probable
  found = nil
  others.each { found = Page.new }
  found.draw(*others) # resolved
end`,
  }));

const MAIL = (mark) => ({
  "lib/mail.rb": `module Mail\n  def self.${mark === "new" ? "<|>" : ""}new(&block)\n    Letter.new(&block)\n  end\nend`,
  "lib/letter.rb": `class Letter
  def initialize(&block)
    instance_eval(&block)
  end
  def ${mark === "subject" ? "<|>" : ""}subject(text); end
end
class Lesson
  def subject(text); end
end`,
});

it("follows a class's own new", () =>
  checkCallers({ ...MAIL("new"), "use.rb": `Mail.new # resolved\nLesson.new\nHash.new` }));

it("follows a block to the object that runs it", () =>
  checkCallers({
    ...MAIL("subject"),
    "use.rb": `Mail.new.subject("a") # resolved\nMail.new do\n  subject "b" # probable\nend`,
  }));

it("follows an include outside any class, and new in a module that a class is extended with", () =>
  checkCallers({
    "lib/coin.rb": `module Makers\n  def zero\n    new\n  end\nend
class Coin\n  extend Makers\n  def <|>format; end\nend
class Disk\n  def format; end\nend
module Helpers\n  def coin\n    Coin.zero\n  end\nend`,
    "spec/coin_spec.rb": `describe "coins" do\n  include Helpers\n  it { coin.format } # resolved\nend`,
  }));

it("hands an object to the block of tap, then and find_each", () =>
  checkCallers({
    "a.rb": `class Cart; def <|>total; end; end
class Bill; def total; end; end
Cart.new.tap { |each| each.total } # resolved
Cart.new.then { it.total } # resolved
Cart.find_each { |each| each.total } # resolved
Cart.instance_method(:total) # resolved`,
  }));

it("sees the constants and methods of a module that the top of the file includes", () =>
  checkCallers({
    "lib/shop.rb": `module Shop\n  class Cart\n    def <|>total; end\n  end\n  def cart\n    Cart.new\n  end\nend
class Bill\n  def total; end\nend`,
    "test/cart_test.rb": `include Shop
class CartTest < Minitest::Test
  def test_total
    Cart.new.total # resolved
    cart.total # resolved
  end
end`,
  }));

it("follows a qualified constant, a class variable and the error that a test expects", () =>
  checkCallers({
    "lib/cart.rb": "module Shop\n  class Cart\n    def <|>total; end\n  end\nend\nclass Bill\n  def total; end\nend",
    "lib/setup.rb": "Shop::CURRENT = Shop::Cart.new",
    "lib/till.rb": `class Till
  def self.open
    @@last ||= Shop::Cart.new
  end
  def close
    Shop::CURRENT.total # resolved
    @@last.total # resolved
    assert_raises(Shop::Cart) { close }.total # resolved
  end
end`,
  }));

it("finds a constructor's calls through self.class and described_class", () =>
  checkCallers({
    "lib/cart.rb": "class Cart\n  def <|>initialize; end\n  def copy\n    self.class.new # resolved\n  end\nend",
    "spec/cart_spec.rb": "describe Cart do\n  it { described_class.new } # resolved\nend",
  }));

const SERVICES = (base: string, own: string) => ({
  "base.rb": `class Base\n  def self.${base}call(...)\n    new(...).run\n  end\nend`,
  "pay.rb": `module Shop\n  class Base < Base\n  end\n  class Pay < Base\n    def ${own}call; end\n  end\nend`,
  "ship.rb": "class Ship < Base\n  def call; end\nend",
});

it("takes a service's class method for a call of its instance method, and a lambda's call for none", () =>
  checkCallers({
    ...SERVICES("", "<|>"),
    "use.rb": `def run(&block)
  Shop::Pay.call # resolved
  Shop::Pay.call! # resolved
  Ship.call
  block.call
  log = ->(text) { puts text }
  log.call("a")
end`,
  }));

it("still finds the class method that a service inherits, past a base of the same name", () =>
  checkCallers({ ...SERVICES("<|>", ""), "use.rb": "Shop::Pay.call # resolved\nShip.call # resolved" }));

it("does not take an instance variable that a subclass sets for a library's", () =>
  checkCallers({
    "lib/editor.rb": "class Editor\n  def <|>press_key; end\nend",
    "test/helper.rb": "class Helper < Minitest::Test\n  def type\n    @subject.press_key # probable\n  end\nend",
  }));

it("guesses no method of another class for an object whose class is known", () =>
  checkCallers({
    "stubs.rb": "class Stubs\n  def <|>get_page; end\nend",
    "client.rb": "class Client\n  class_eval GENERATED\nend",
    "use.rb": "def run(other)\n  Client.new.get_page # ambiguous\n  other.get_page # probable\nend",
  }));

it("takes the subject of a module's spec for the module", () =>
  checkCallers({
    "lib/codec.rb": "module Flat\n  def self.<|>encode; end\nend\nmodule Nested\n  def self.encode; end\nend",
    "spec/flat_spec.rb": "describe Flat do\n  it { subject.encode } # resolved\nend",
    "spec/nested_spec.rb": "describe Nested do\n  it { subject.encode }\nend",
  }));

it("finds an override in a class that includes a module which its own file opens again", () =>
  checkCallers({
    "graph.rb": "module Graph\n  def directed; end\n  def show\n    directed # probable\n  end\nend",
    "tree.rb": "class Tree\n  include Graph\n  def <|>directed; end\nend\nmodule Graph\n  def other; end\nend",
  }));

it("finds the classes of a module whose body is not indented", () =>
  checkCallers({
    "shop.rb": `module Empty; end
module Shop
def self.open
end
class Bill
  def total; end
end
class Cart
  def <|>total; end
end
end
class Cart
  def total; end
end`,
    "use.rb": "Shop::Cart.new.total # resolved\nShop::Bill.new.total\nCart.new.total",
  }));

it("takes a hash's key in a template for no call", () =>
  checkCallers({
    "app/models/story.rb": "class Story\n  def <|>url; end\nend\nStory.new.url # resolved",
    "app/views/a.html.erb": '<%= form_with url: "/a" %>\n<%= link_to "a", :url => 1 %>',
  }));

const acting = (marked) => ({
  "tree.rb": `module Tree
    module ClassMethods
      def acts_as_tree; send :include, Tree::Nodes; end
    end
    module Nodes
      def leaf?; end
      def label; end
      def show; label; end${marked === "label" ? " # ambiguous" : ""}
    end
    module Walking; def root; end; end
    def self.included(base); base.send :include, Walking; end
  end`.replace(marked === "label" ? /$^/ : `def ${marked}`, `def <|>${marked}`),
  "page.rb": `class Page < Library::Record
    include Tree
    acts_as_tree
    def ${marked === "label" ? "<|>" : ""}label; end
  end`,
  "use.rb": `Page.new.leaf?${marked === "leaf?" ? " # ambiguous" : ""}
    Page.new.root${marked === "root" ? " # resolved" : ""}`,
});

it.each(["leaf?", "label", "root"])("follows a module that a hook or a macro includes, to %s", (name) =>
  checkCallers(acting(name)),
);

it("doubts a value that another object's store may already hold, and reads a Builder template", () =>
  checkCallers({
    "user.rb": `class User
      def self.current; Store.data[:user] ||= Guest.new; end
      def <|>member_of; end
    end
    class Guest < User; def member_of; end; end`,
    "feed.atom.builder": "xml.title User.current.member_of # ambiguous",
  }));

it("takes an alias above a method's new definition for the inherited one", () =>
  checkCallers({
    "a.rb": `class Record
  def <|>save; end
end
class Order < Record
  alias old_save save # probable
  def save; old_save; end
  alias store save
end`,
  }));

it("keeps a method to the example group that defines it, and to those inside that", () =>
  checkCallers({
    "spec/cart_spec.rb": `describe "a cart" do
  def <|>request; end
  it { request } # resolved
  context "when empty" do
    it { request } # resolved
  end
  context "with a coupon" do
    def request; end
    it { request }
  end
end`,
    "spec/order_spec.rb": 'RSpec.describe "an order" do\n  def request; end\n  it { request }\nend',
  }));

it("keeps an instance variable to its example group, and a constant to none", () =>
  checkCallers({
    "spec/reply_spec.rb": `describe "a reply" do
  class Reply; def <|>header; end; end
  before { @reply = Reply.new }
  it { @reply.header } # resolved
end
describe "a raw reply" do
  class Raw; def header; end; end
  before { @reply = Raw.new }
  it { @reply.header }
  it { Reply.new.header } # resolved
end`,
  }));

it("takes a view's bare call for a helper's, and not for a model's", () =>
  checkCallers({
    "app/helpers/page_helper.rb": "module PageHelper\n  def <|>title(*parts); end\nend",
    "app/models/page.rb": "class Page\n  def title(*parts); end\nend",
    "app/views/show.html.erb": '<%= title "Home" %> <%# probable %>',
  }));

it("keeps the members that follow a method called super, or a block that is passed on", () =>
  checkCallers({
    "a.rb": `class Wrapper
  def super(times = 1)
    open(
      :$/,
      &
    )
  end

  def <|>owner; end
end
Wrapper.new.owner # resolved`,
  }));

it("follows a method that one object is given, and one that a class is given from outside", async () => {
  await checkCallers({
    "a.rb": `class Cart; def total; end; end
cart, other = Cart.new, Cart.new
def cart.<|>total; end
cart.total # ambiguous
other.total`,
  });
  await checkCallers({
    "a.rb":
      "class Cart; def total; end; end\ncart = Cart.new\nclass << cart\n  def <|>total; end\nend\ncart.total # ambiguous",
  });
  await checkCallers({ "a.rb": "class Cart\n  define_singleton_method(:<|>total) { 1 }\nend\nCart.total # resolved" });
  await checkCallers({ "a.rb": "class Cart; end\ndef Cart.<|>total; end\nCart.total # resolved" });
});

it("names a call by a standard name on what a library gave, in a file that never names the class", () =>
  checkCallers({
    "logger.rb": "class Logger\n  def <|>call(env); end\nend",
    "stack.rb": "def run(layers)\n  app = Rack.build(layers)\n  app.call(1) # ambiguous\nend",
  }));

it("lists the calls of a method that a stray end has put outside its class", () =>
  checkCallers({
    "a.rb": "class Cart\n  def first\n    x = 1\n  end\n  end\n\n  def <|>total; end\nend",
    "b.rb": "Cart.new.total # ambiguous",
  }));
