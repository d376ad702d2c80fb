"""Whether a thing that is mentioned is wanted, refused or neither: the scope of negation."""

import re
from typing import Literal

from triflow_graph.agents.reading.sheet import TAKEN, Sheet, Span, compiled
from triflow_graph.agents.reading.vocabulary import is_filler

Stance = Literal["want", "refuse", "either", "unclear"]

_CUE = r"""(?x)\b(?:(?P<want>(?:not|never)(?:\ (?:want|to|really|like|be|able|afford|possibly|ever|us|me|let)){0,3}
        \ (?:miss|skip|forget|restrict|ban|prohibit|forbid|object\ to|resist
        |wait|say\ no\ to|get\ enough\ of)
        |(?:not|never)\ (?:\w+\ ){0,2}(?:live|go|do|leave|travel|be|come)(?:\ \w+){0,2}\ without
        |hate\ to\ (?:miss|(?:leave|go)\ without)|not\ (?:just|only)|nothing\ (?:but|beats)|why\ not|never\ (?:been
        |tried|had|seen)|(?:not|never)\ (?:\w+\ ){0,2}leav(?:e|ing)(?=\ (?:the|my|our)\ )
        |nobody\ (?:can|will|to)\ (?:take|watch|mind|feed|look\ after))
    |(?P<either>(?:not|no)\ (?:really\ |particularly\ )?(?:mind|need|require|have\ to|fuss\w*|bothered|picky|matter
        |care(?!\ (?:much\ )?for)|problem|issue|objection|preference|necessar\w+|insist)|need\ not
        |not\ that\ (?:i|we)\ (?:dislike|hate|mind)
        |(?:fine|ok)\ (?:with|to)|happy\ to|willing\ to)
    |(?P<bare>no(?!\ 1\b|\ longer|\ way)|non|zero|0|without|sans|minus|neither(?!\ of)|nor)
    |(?P<refuse>not(?:\ think\ (?:i|we)|\ stand|\ stomach|\ abide)?
        |never|nothing|no\ longer|no\ way(?:\ (?:am|are|will)\ (?:i|we)|\ (?:i|we))?
        |nobody|none(?:\ of\ us)?|neither\ of\ us|(?:rather|sooner)\ \w+(?:\ \w+){0,2}\ than|prefer\ \w+\ (?:over
        |to(?=\ \w+ing))|no\ 1|nowhere|avoid\w*|skip\w*|hat(?:e|es|ing)
        |dislikes?|detests?|loathes?|except(?:\ for)?|(?:any\w+|every\w+|all|any\ \w+)\ (?:but|other\ than|apart\ from)
        |(?:scared|afraid|terrified|frightened|fear|sick|tired|phobia)\ of
        |(?:nervous|anxious|terrible|bad)(?:\ about|\ at)?|allergic\ to
        |apart\ from|other\ than|too\ (?:old|young|tired|scared|nervous)\ (?:to|for)
        |rather\ than|instead\ of|refus\w+|unable\ to|(?:steer|stay|keep)\w*\ (?:us\ |me\ )?(?:clear|away|off|out\ of)
        |rul\w+\ out|leav\w+\ out|exclud\w+|forget|scratch|scrap|remove|drop(?!\ (?:by|in|round|over))|ditch|bans?
        |prohibit\w*|forbid\w*
        |some(?:one|body)\ else|hold\ the
        |spare\ (?:me|us)|done\ with|bored\ (?:of|by|with)|had\ enough\ of|pass\ on
        |already\ (?:seen|done|visited|been\ to)|lost|sold|quit|gave\ up))\b"""
_BREAK = re.compile(
    r"[,(>]| - |\b(?:but|so|because|since|though|although|however|and|then|just|only|i|we|please|plus"
    r"|otherwise|unless)\b"
)
_CLOSE = re.compile(r"[ :-]*(?:(?:an?|the|any|more|my|our|other|\d+|\w+ing|long|big|for|interest in|to|way) ){0,3}")
# Between a denial and a thing, these deny only an amount or a use of it: "not all day on the train".
_OF_A_DEGREE = (
    r"(?:more|longer|further) than|(?:over|above) \d+|too (?:many|much|long)|(?:all|whole|entire|every) (?:day|time"
    r"|trip|weekend|holiday|night)|hours?|ages|(?:sleep|work|read) on"
)
_REFUSED_AFTER = (
    r"(?:\w+ )?(?:(?:is|are|would be|will be|has been|was|got) (?:definitely |just |really "
    r"|all )?(?:out(?! of town)(?: of the question)?"
    r"|off(?: the table| limits)|a no(?:[- ](?:go|no))?|a deal[- ]?breaker|impossible|boring|overrated"
    r"|the last thing|suspended|revoked|expired|broken|in the shop|banned|ruled out"
    r"|not (?:an option|possible|for (?:me|us)|(?:my|our) (?:thing|\w+ of tea)|ok|acceptable|wanted|coming|happening"
    r"|joining|invited|allowed(?! to)|going to (?:work|happen))|(?:staying )?(?:at )?home"
    r"|staying (?:behind|with (?!us|me)\w+)|with (?:my|our|their) \w*(?:parents|mum|mom|sister|brother))"
    r"|(?:must|should) not be (?:allowed|used|included)|(?:will|does|do) not (?:work|do|appeal|suit (?:me|us)"
    r"|be coming|come|interest (?:me|us)|agree with (?:me|us))"
    r"|(?:will )?stays? (?:(?:at )?home|behind|with (?!us|me)\w+)|(?:bores?|scares?|terrif\w+|frightens?"
    r"|freaks?|stress\w*) (?:me|us|her|him|my \w+)(?: out)?"
    r"|makes? \w+ (?:sick|ill|nervous|anxious))|[:?=] ?(?:no(?: thanks| way)?|none|nope|not allowed|0"
    r"|n/a)(?= ?(?:[,.;!\n]|\Z))"
    r"|no(?= ?(?:[.;!\n]|\Z))|allergy|-?free(?! (?:parking|wifi))"
    r"|out of (?:it|this|the (?:plan|picture|equation))|off the (?:list|menu|table)"
)
_EITHER_AFTER = (
    r"-?(?:\w+ ){0,2}(?:(?:is|are|would be) (?:(?:also |both |totally )?(?:fine|ok|alright)|optional"
    r"|not (?:needed|necessary"
    r"|required|important|essential|a must|a priority|a problem))(?! with)|works? (?:fine|too)"
    r"|(?:does|do) not matter|not (?:needed|required))"
)
_BUT_ANOTHER_DOES = r",? ?but(?= (?:(?:my|our) \w+|he|she|they) (?:does|do|is|are)(?: ?[,.;!\n]|\Z))"
_DOUBT = (
    r"used to|(?:was|were) (?:going|planning|supposed|meant) to|look(?:s|ing)? after|(?:tak\w+|takes) care of"
    r"|watch(?:ing)? (?:the|my|our)"
    r"|stay\w* (?:home|behind)|are (?:all )?grown|less \w+(?<!than)(?=,)|sitter|(?:feed|mind|watch)\w* (?:them|her"
    r"|him)|kennel|boarding|at home"
    r"|all the time|last (?:time|year|trip)|too (?:much|many|expensive|pricey)|had enough|ex|died|passed away"
)
_DEALS_IN = (
    r"(?:(?:sell|roast|import|brew|teach|manufactur|bak|deliver)(?:e|es|s|ing)?|stud(?:y|ies|ying|ied)|sold|taught"
    r"|(?:work|works|working|career|degree|job|lectures?) (?:in|at|for)|(?:runs?|owns?|manages?) an?"
    r"|(?:picky|fussy) about|(?:student|teacher|professor) of)(?: (?:an?|the))?"
)
_A_TRADE = (
    r"(?:teacher|student|professor|lecturer|major|degree|historian|curator|chef|company|business|industry|firm)s?"
    r"|for a living"
)
_SECOND_THOUGHTS = (
    r"(?:not|no) (?:any ?more|longer|this time|now|after all)|over it|something else|changed (?:my|our) minds?|(?:is"
    r"|are|will) (?:feed|mind|watch|look)\w* (?:after )?(?:them|her|him)|just kidding|never ?mind"
)


def is_only_spoken_of(sheet: Sheet, span: Span) -> bool:
    """Whether it is the matter of somebody's trade or habit: "my wife sells pizza ovens", "he is picky about tea"."""
    return bool(sheet.before(span[0], _DEALS_IN) or sheet.after(span[1], _A_TRADE))


class Stances:
    """Judges the mentions of one topic, in order. A member of a list shares the stance of the one before."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._last: tuple[int, Stance] | None = None
        self.start = 0  # of the words behind the last stance

    def of(self, span: Span) -> Stance:
        """Takes the words that set the stance."""
        self.start = span[0]
        stance = self._inherited(span) or self._from_before(span) or self._from_after(span) or self._plain(span)
        if stance == "refuse" and self._sheet.take_after(span[1], _BUT_ANOTHER_DOES):
            stance = "want"
        self._last = span[1], stance
        return stance

    def _plain(self, span: Span) -> Stance:
        """With no word for or against it, a mention is a wish, unless it is about another time or person."""
        sheet, (start, end) = self._sheet, span
        clause, sentence = sheet.clause(start), sheet.sentence(start)
        if sheet.take_after(
            end,
            r"(?:\w+ ){1,5}?(?:,? ?(?:so|and) (?:\w+ ){0,3}?(?:avoid|skip|not|no|none of)(?: \w+)? (?:them|it"
            r"|those|that))",
        ):
            return "refuse"
        second_thoughts = sheet.within((end, min(sentence[1], end + 50)), _SECOND_THOUGHTS)
        return (
            "unclear"
            if second_thoughts or sheet.within((max(clause[0], start - 50), min(clause[1], end + 40)), _DOUBT)
            else "want"
        )

    def follows_refusal(self, span: Span) -> bool:
        return self._inherited(span) == "refuse"

    def _inherited(self, span: Span) -> Stance | None:
        if self._last is None:
            return None
        if self._last[1] == "want":  # "Italian over Chinese"
            return "either" if self._sheet.joins(self._last[0], span[0], "over") else None
        sheet, (end, stance) = self._sheet, self._last
        if sheet.after(span[1], r"(?:\w+ )?(?:(?:is|are)(?! (?:fine|ok))|would|instead|only|please|too|as well)"):
            return stance if sheet.joins(end, span[0], r"n?or") else None
        joined = sheet.joins(end, span[0], r"(?:,? ?(?:and|n?or)|/|)(?: (?:the|any|an?))?")
        listed = sheet.joins(end, span[0], ",") and sheet.after(span[1], r"(?:, [\w ]{1,20}){0,4},? ?(?:and|n?or)")
        return stance if joined or listed else None

    def _from_before(self, span: Span) -> Stance | None:
        sheet = self._sheet
        cues = list(compiled(_CUE).finditer(sheet.low, max(sheet.sentence(span[0])[0], span[0] - 90), span[0]))
        if not cues or not self._reaches(cues[-1], span[0]):
            return None
        cue = cues[-1]
        if cue["refuse"] and sheet.within((cue.end(), span[0]), _OF_A_DEGREE):
            return "unclear"
        if cue["refuse"] and self._only_gives_a_reason(cue):
            return "unclear"
        sheet.take(cue)
        # A rule takes all that it quotes, so the quote reaches back only over words that say nothing.
        if all(is_filler(word) for word in re.findall(r"\w+", sheet.rest[cue.end() : span[0]])):
            self.start = cue.start()
        if cue["want"] or cue["either"]:
            return "want" if cue["want"] else "either"
        # "No hotel that bans dogs", "no museums except Ateneum".
        outer = cues[-2] if len(cues) > 1 and (cues[-2]["bare"] or cues[-2]["refuse"]) else None
        if outer and sheet.joins(outer.end(), cue.start(), r"[\w ]{0,40}(?:that|which|where)(?: \w+){0,2}"):
            sheet.take(outer)
            return "want"
        return "want" if outer and cue[0].startswith("except") else "refuse"

    def _only_gives_a_reason(self, cue: re.Match[str]) -> bool:
        """ "So I am not lugging shopping round a church" rules out neither."""
        doing = self._sheet.after(cue.end(), r"(?:end up )?([a-z]+ing)")
        is_a_purpose = self._sheet.before(cue.start(), r"so(?: that)? (?:i|we) (?:am|are|do|will)")
        return bool(doing and is_a_purpose and not is_filler(doing[1]) and doing[1] not in ("flying", "driving"))

    def _reaches(self, cue: re.Match[str], at: int) -> bool:
        gap = self._sheet.low[cue.end() : at]
        if re.search(r"\bn?or (?:\w+ ){0,2}$", gap) and not _BREAK.search(gap.replace(",", " ")):
            return True
        spent = self._sheet.is_taken(cue.start()) and TAKEN in self._sheet.rest[cue.end() : at]
        if _BREAK.search(gap) or spent:
            return False
        if cue["bare"]:
            return bool(_CLOSE.fullmatch(gap)) or bool(
                re.fullmatch(r" (?:\w+ ){1,2}(?:that|which|with) (?:\w+ )?", gap)
            )
        return gap.count(" ") <= 8 and (TAKEN not in self._sheet.rest[cue.end() : at] or gap.count(" ") <= 3)

    def _from_after(self, span: Span) -> Stance | None:
        sheet = self._sheet
        if not sheet.after(
            span[1],
            r"[:?=]|-?free|allergy|no|out of|off the"
            r"|-?(?:\w+,? ){0,4}(?:is|are|would|will|does|do|not|got|\w+s|me|us|my)",
        ):
            return None
        others = sheet.after(
            span[1], r"(?:and|or) (?:an? )?\w+(?: \w+)?(?:, (?:either|both|whichever))?(?= (?:is|are|works?) )"
        )
        end = others.end() if others else span[1]
        if sheet.take_after(end, _REFUSED_AFTER):
            return "refuse"
        return "either" if sheet.take_after(end, _EITHER_AFTER) else None
