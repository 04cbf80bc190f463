# Every setting, at its default. Copy the row into $DSH_HOME/profiles/<profile>/cordis.patch.yml
# (after any rows that it has, or in place of a lone `[]`) and keep only the keys you change.
- id: session-continuity
  config:
    # false turns this profile's pointer, commands, tools and indexing off.
    enabled: true
    # auto answers a Chinese prompt in Chinese and any other in English. Or: en, zh.
    language: auto
    # Paths or globs inside the workspace, in any letter case. The first with a fresh file wins.
    handoffPaths:
      - .dsh/handoff.md
      - HANDOFF.md
      - HANDOVER.md
      - SESSION_HANDOFF.md
      - 交接文档.md
      - docs/HANDOFF.md
      - .claude/handoff.md
      - .agents/HANDOFF.md
      - docs/交接文档.md
      - .agent/handoff.md
      - docs/agents/handoff.md
      - docs/session/SESSION_HANDOFF.md
      - .dsh-handoff/*.md
      - handoff/*.md
      - handoffs/*.md
      - handover/*.md
    # A handoff this many days older than the session's end is left out.
    handoffMaxAgeDays: 30
    # The longest title, in characters.
    maxTitleChars: 48
    # UTF-8 bytes for the compaction summary, earlier turns and related chats. 0 leaves them out.
    summaryBytes: 700
    # UTF-8 bytes for the last exchange. 0 leaves it out.
    # All quoted sentences share the sum of the two. Both are tripled for a session that you pick.
    tailBytes: 600
    # UTF-8 bytes for decisions. Each is sent whole or not at all. Left empty, it is 1200.
    decisionBytes:
    # UTF-8 bytes for the whole message. Left empty, it is summaryBytes + tailBytes + 300, plus the decisions.
    maxBytes:
    # Where to look when this workspace has no session: workspace (nowhere else), repository or global.
    scope: workspace
    # Workspaces that are never read, stored or served, such as ['~/clients/**'].
    exclude: []
    # Continue the session that the first prompt names, and quote the exchanges of any chat that match it.
    related: true
    # Model tools to offer: recall, journal. [] offers none.
    tools: [recall]
    # Days unread before a stash moves to expired/. 0 for never.
    stashTtlDays: 7
    # The longest the first step waits for the pointer, in milliseconds.
    timeoutMs: 1500
    # One line on stderr for each decision.
    debug: false
