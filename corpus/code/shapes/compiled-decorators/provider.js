"use strict";
const tslib_1 = require("tslib");
const decorators_1 = require("wallet-kit");

class Wallet {
  // ruleid: comm-no-intent-handshake
  async pay(provider, args) {
    return provider.sendTransaction({ to: args.to, value: args.amount });
  }
  // ok: read-only
  async balance(provider) {
    return provider.getBalance();
  }
}
tslib_1.__decorate([(0, decorators_1.CreateAction)({ name: "pay", description: "Pays someone" })], Wallet.prototype, "pay", null);
tslib_1.__decorate([(0, decorators_1.CreateAction)({ name: "balance", description: "Shows the balance" })], Wallet.prototype, "balance", null);
