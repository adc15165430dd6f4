bots:
  example:
    command: [python3, bot.py]
    timeout: 10s
