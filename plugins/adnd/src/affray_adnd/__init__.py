from affray import Plugin

plugin = Plugin("adnd")
