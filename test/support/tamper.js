// Makes the services of the real DSH misbehave, but only towards our plugin, so that DSH itself goes on working.

/**
 * A patch row for `dsh.configure`. Each change is `[service, member, source]`. `source` is a function that stands in
 * for that method or getter. Its first argument calls the real one.
 */
export const tamper = (dsh, ...changes) =>
  dsh.helper(
    'tamper',
    `const CHANGES = [${changes.map(([service, member, source]) => `['${service}', '${member}', ${source}]`)}]

    // Cordis wraps every call to a service, so its own lines in the stack are passed over.
    const isOurCall = () =>
      new Error().stack.split('\\n').slice(1).find((line) => /\\.[cm]?js:/.test(line) && !/tamper\\.mjs|\\/cordis\\//.test(line))
        ?.includes('/dsh-session-continuity/')

    function replace(owner, member, standIn) {
      while (!Object.hasOwn(owner, member)) owner = Object.getPrototypeOf(owner)
      const descriptor = Object.getOwnPropertyDescriptor(owner, member)
      const kind = descriptor.get ? 'get' : 'value'
      function either(...args) {
        const real = () => descriptor[kind].apply(this, args)
        return isOurCall() ? standIn(real) : real()
      }
      Object.defineProperty(owner, member, { ...descriptor, [kind]: either })
    }

    export function apply(ctx) {
      for (const [service, member, standIn] of CHANGES) ctx.inject([service], (scope) => replace(scope[service], member, standIn))
    }`,
  )

/** If the host does not say where its logs lie, its store stands for one that has no files. */
export const NO_FILES = ['sessionPersistence', 'locate', '() => undefined']
