from affray import Plugin

plugin = Plugin("derenworld", requires=["adnd"])
