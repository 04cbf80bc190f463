# Defaults live in the code, because a user's patch replaces this row's whole `config`.
- insert:
    - id: session-continuity
      name: dsh-session-continuity
