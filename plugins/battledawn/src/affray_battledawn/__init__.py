from affray import Plugin

plugin = Plugin("battledawn")
