from affray import Plugin

plugin = Plugin("d20pool")
