from affray import Plugin

plugin = Plugin("addon_initiative", requires=["adnd"])
