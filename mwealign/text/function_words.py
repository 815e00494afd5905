"""The few closed word classes that let gapped MWEs be found without a parser."""

from dataclasses import dataclass

VERB_LAST = frozenset({"de", "nl", "af", "hi", "ur", "bn", "fa", "tr", "az", "ja", "ko", "eu"})


@dataclass(frozen=True)
class Grammar:
    """Each class is its words with spaces between them."""

    indefinite: str = ""  # articles, which a light verb's noun may lose or change
    determiners: str = ""
    pronouns: str = ""  # as objects
    reflexives: str = ""  # the first is how entries cite them
    placeholders: str = ""
    particles: str = ""
    prepositions: str = ""
    clause_openers: str = ""
    modals: str = ""  # those that are no nouns too
    light_verbs: str = ""
    separable: bool = False  # a finite verb comes second, and leaves its particle at the end


GRAMMARS = {
    "en": Grammar(
        indefinite="a an",
        determiners="a an the this these those my your his her its our their some any all each no",
        pronouns="me you him her it us them this that these those everything something everyone "
        "things people",
        reflexives="oneself myself yourself himself herself itself ourselves yourselves themselves",
        placeholders="one's someone's somebody's someone somebody something sb's sb sth",
        particles="up down out off away back apart aside together forward around over on in along "
        "through",
        prepositions="of to in on at by for from with into onto over through around along about "
        "as under after before during against between until without upon",
        clause_openers="and or but because although while when where which who whose if that "
        "is are was were been",
        modals="shall should would could must cannot",
        light_verbs="make take give have do get pay keep put hold catch play draw set lose",
    ),
    "de": Grammar(
        indefinite="ein eine einen einem einer",
        determiners="der die das den dem des ein eine einen einem einer eines seine seinen seinem "
        "seiner ihre ihren ihrem ihrer keine keinen diesem dieser im am zum zur vom beim",
        reflexives="sich mich dich uns euch",
        placeholders="etwas jemand jemanden jemandem jemandes etw jdn jdm",
        particles="ab an auf aus bei dar ein durch entgegen fest fort frei her heran heraus "
        "herbei hervor hin hinauf hinaus hinein hinzu los mit nach nieder statt teil um unter "
        "voran voraus vorbei vor wahr weg weiter wieder zu zurück zusammen",
        prepositions="an auf aus bei durch für gegen in mit nach ohne über um unter von vor zu",
        clause_openers="und oder aber sondern dass weil wenn ob",
        modals="soll sollen sollte sollten muss müssen kann könnte darf dürfen",
        light_verbs="machen nehmen geben haben halten bringen kommen stellen setzen treffen "
        "spielen leisten führen",
        separable=True,
    ),
    "nl": Grammar(
        indefinite="een",
        determiners="de het een deze mijn jouw hun onze geen",
        reflexives="zich me je ons",
        placeholders="iets iemand iemands",
        particles="aan af bij door in mee na neer om onder op over plaats samen tegen terug toe "
        "uit vast voor weg",
        prepositions="aan bij door in met na naar om onder op over tegen uit van voor",
        clause_openers="en of maar want omdat",
        modals="zal zullen zou zouden moet moeten kunnen",
        light_verbs="maken nemen geven hebben houden doen brengen komen stellen spelen",
        separable=True,
    ),
    "es": Grammar(
        indefinite="un una",
        determiners="el la los las un una unos unas su sus este esta estos estas",
        placeholders="algo alguien",
        prepositions="a al de del en con por para sin sobre entre desde hasta",
        clause_openers="y e o pero que porque cuando si como",
        modals="deberá deberán podrá podrán puede pueden",
        light_verbs="hacer tomar dar tener poner echar llevar prestar",
    ),
    "fr": Grammar(
        indefinite="un une",
        determiners="le la les l' un une des son sa ses ce cette ces leur leurs",
        placeholders="qqn qqch",
        prepositions="à au aux de du d' en dans avec par pour sans sur",
        clause_openers="et ou mais que qu' qui quand si comme",
        modals="doit doivent peut peuvent",
        light_verbs="faire prendre donner avoir mettre porter rendre tenir",
    ),
    "it": Grammar(
        indefinite="un uno una un'",
        determiners="il lo la i gli le l' un uno una un' questo questa",
        placeholders="qualcosa qualcuno",
        prepositions="a al alla di del della da in nel con per su",
        clause_openers="e o ma che perché quando se come",
        modals="deve devono può possono",
        light_verbs="fare prendere dare avere mettere tenere",
    ),
    "pt": Grammar(
        indefinite="um uma",
        determiners="o os as um uma seu sua este esta",
        placeholders="algo alguém",
        prepositions="ao de do da em no na com por para sem sobre",
        clause_openers="e ou mas que porque quando como",
        modals="deve devem pode podem",
        light_verbs="fazer tomar dar ter pôr levar prestar",
    ),
}


def grammar_of(language: str) -> Grammar:
    """With empty classes, for a language that has none."""
    return GRAMMARS.get(language, Grammar())
