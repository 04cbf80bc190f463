// Preloaded into DSH, to take out two things that Windows has and Wine lacks.
const fs = require('node:fs')
const { syncBuiltinESMExports } = require('node:module')
const { Socket } = require('node:net')

// Junctions.
const { symlinkSync } = fs
fs.symlinkSync = (target, path, type) => (type === 'junction' ? undefined : symlinkSync(target, path, type))
syncBuiltinESMExports()

// TCP keep-alive, which `fetch` asks for.
const { connect } = Socket.prototype
Socket.prototype.setKeepAlive = function () {
  return this
}
Socket.prototype.connect = function (...args) {
  const keepAlive = Object.getOwnPropertySymbols(this).find(({ description }) => description === 'kSetKeepAlive')
  if (keepAlive) this[keepAlive] = false
  return connect.apply(this, args)
}
