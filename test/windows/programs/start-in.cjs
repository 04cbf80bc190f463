// Preloaded. Linux can start a program only in a folder's true spelling, and a Windows user can type any.
if (process.env.START_IN) process.chdir(process.env.START_IN)
// Workers and child processes load this file too.
delete process.env.START_IN
