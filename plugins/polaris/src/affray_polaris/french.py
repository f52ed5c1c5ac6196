"""The game's own French names, each with ours. Case, accents and spaces never matter."""

# fmt: off
SHEET = {
    "attributs": "attributes", "compétences": "skills", "autres compétences": "other_skills",
    "armure": "armour", "armures": "armour", "armor": "armour", "armes": "weapons", "bouclier": "shield",
    "chance": "luck", "pouvoirs": "powers", "type génétique": "genotype", "taille": "size",
    "embuscade": "ambush", "figurant": "minor", "hydro-réacteur": "hydrojet",
}
ATTRIBUTES = {
    "force": "FOR", "strength": "FOR", "constitution": "CON", "coordination": "COO", "adaptation": "ADA",
    "perception": "PER", "intelligence": "INT", "volonté": "VOL", "will": "VOL", "présence": "PRE",
}
SKILLS = {
    "combat armé": "melee", "armed combat": "melee", "combat à mains nues": "unarmed",
    "athlétisme": "athletics", "armes lourdes (contact)": "heavy_melee", "arts martiaux": "martial_arts",
    "armes de poing": "handguns", "fusils": "rifles", "armes d'épaule": "rifles",
    "armes sous-marines": "underwater", "armes de jet": "thrown", "armes de trait": "bows",
    "armes lourdes (tir)": "heavy_guns", "tir automatique": "automatic_fire", "premiers soins": "first_aid",
    "analyse sonscan": "sonscan", "maîtrise de la force Polaris": "polaris_mastery",
    "maîtrise de l'effet Polaris": "polaris_mastery", "médecine": "medicine", "chirurgie": "surgery",
    "furtivité": "stealth", "acrobatie": "acrobatics", "natation": "swimming",
    "armes lourdes de contact": "heavy_melee", "armes lourdes": "heavy_guns",
}
WEAPON = {
    "nom": "name", "compétence": "skill", "dommages": "damage", "dégâts": "damage", "choc": "shock",
    "FOR": "min_for", "force": "min_for", "init": "initiative", "allonge": "reach", "portée": "ranges",
    "portées": "ranges", "modes de tir": "modes", "munitions": "ammo", "type de munitions": "ammunition",
    "lame": "blade", "trépied": "tripod", "sur support": "mounted", "modèle": "like",
    "nature": "kinds", "natures": "kinds", "à deux mains": "two_handed",
}
ARMOUR = {
    "nom": "name", "partout": "all", "protection": "all", "tête": "head", "corps": "body", "bras": "arms",
    "jambes": "legs", "bras droit": "right_arm", "bras gauche": "left_arm", "jambe droite": "right_leg",
    "jambe gauche": "left_leg", "catégorie": "bulk", "FOR": "min_for", "force": "min_for",
    "antichoc": "stops_shock", "plongée": "diving", "assistée": "powered", "modèle": "like",
}
WORDS = {
    "couteau": "knife", "bâton de combat": "fighting staff", "hache": "axe", "pistolet": "pistol",
    "pistolet léger": "light pistol", "pistolet lourd": "heavy pistol", "fusil d'assaut": "assault rifle",
    "fusil de précision": "sniper rifle", "lance-harpon": "speargun", "pistolet étourdissant": "stun pistol",
    "lance-flammes": "flamer", "lance-flamme": "flamer", "flamethrower": "flamer",
    "vêtements épais": "thick clothes", "cuir renforcé": "reinforced leather",
    "armure hydratante": "hydrating armour", "armure de plongée hybride légère": "light hybrid diving armour",
    "gilet en kevlar": "kevlar vest", "armure de sécurité": "security armour",
    "petit": "small", "moyen": "medium", "grand": "large",
    "humain": "human", "hybride naturel": "natural hybrid", "géno-hybride": "geno-hybrid",
    "techno-hybride": "techno-hybrid", "mutant amphibie": "amphibious mutant",
    "créature marine": "sea creature", "caché": "hidden", "à couvert": "cover",
    "coup par coup": "single", "rafale courte": "burst", "rafale longue": "long burst",
    "expansives": "expanding", "perforantes": "piercing", "explosives": "explosive",
}
# fmt: on
