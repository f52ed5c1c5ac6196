from affray import Plugin

plugin = Plugin("polaris")
