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
