"""Each rule that makes a sticker or a frame of a photo has a case here. No model is needed.

To add a case, draw the least that shows the rule, and name points that must be kept or dropped. Then switch the rule
off, and see that the case fails. Places are in pixels, of a photo that is 400 square unless the case says otherwise.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pytest
from PIL import Image

from rondelle.base.blobs import Blob
from rondelle.base.errors import RondelleError
from rondelle.base.geometry import Box
from rondelle.symbols.analysis import Mask, PhotoAnalysis
from rondelle.symbols.pictures import images, photo_pipeline
from rondelle.symbols.pictures.outlines import targets
from rondelle.symbols.treatment import Crop, Stroke, Treatment
from support.drawn_photos import BLUE, GREEN, RED, WHITE, Face, disc, draw_mask, draw_photo, hole, oval, rectangle
from support.pictures import encoded

MASK_SIDE = 192


class Case(NamedTuple):
    # What there is:
    photo: list = ()  # its shapes
    mask: list | None = None  # what the segmenter saw, if not those same shapes
    faces: list = ()
    doubt: float = 0.0
    treatment: Treatment = Treatment()
    size: tuple = (400, 400)
    background: tuple = GREEN
    is_old_group: bool = False  # its mask is of the kind that version 2 of the deck file has
    analysed: str = "fully"  # or "faces only", or "not yet"
    # What is expected. Whatever a case leaves out is not checked.
    gives: str = ""  # the outline's kind and its status
    keeps: list = ()  # points of the photo
    drops: list = ()
    crop: tuple | None = None  # a frame's middle and side
    colours: dict | None = None  # at points of the result, given as shares of it
    result_size: tuple | None = None


def stroke(radius, *points, keeps=False, follows_edges=False):
    return Stroke(radius / 400, tuple((x / 400, y / 400) for x, y in points), keeps, follows_edges)


def lasso(left, top, right, bottom):
    return tuple((x / 400, y / 400) for x, y in ((left, top), (right, top), (right, bottom), (left, bottom)))


BALL = disc(200, 200, 100)
FACE = Face(200, 200)
HEAD = oval(145, 125, 255, 255)
SHOULDERS = rectangle(60, 245, 340, 400)
BIG_HAIR = disc(200, 175, 100)
COUPLE = [Face(150, 150, 60), Face(250, 150, 60)]
COUPLE_HEADS = [disc(150, 145, 40), disc(250, 145, 40)]
COUPLE_BODIES = rectangle(100, 175, 300, 400)
AS_HEAD = Treatment("head")
AS_BUST = Treatment("bust")
AS_SUBJECT = Treatment("subject")
AS_CIRCLE = Treatment("circle")
SKIN = (224, 172, 150)

STICKER_OR_FRAME = {
    "a clear subject is cut out": Case([BALL], gives="subject sure", keeps=[(200, 105)], drops=[(200, 95)]),
    "some doubt marks it": Case([BALL], doubt=0.15, gives="subject doubtful"),
    "much doubt frames it": Case([BALL], doubt=0.3, gives="circle doubtful"),
    "a tiny subject is framed": Case([disc(200, 200, 15)], gives="circle doubtful"),
    "a subject with no background is framed": Case([rectangle(9, 9, 391, 391)], gives="circle doubtful"),
    "a close-up is framed": Case([rectangle(0, 150, 400, 400)], gives="circle doubtful"),
    "a subject may run off one side": Case([rectangle(20, 150, 380, 400)], gives="subject sure"),
    "but not if the rest is in doubt": Case([rectangle(20, 150, 380, 400)], doubt=0.1, gives="circle doubtful"),
    "scattered things are framed": Case([disc(60, 60, 40), disc(340, 340, 40)], gives="circle doubtful"),
    "things side by side are cut out": Case([disc(140, 200, 55), disc(260, 200, 55)], gives="subject sure"),
    "one thin thing is not scattered": Case([BALL, hole(disc(200, 200, 85))], gives="subject sure"),
    "a far speck does not make it scattered": Case([disc(70, 70, 50), disc(370, 370, 10)], gives="subject sure"),
    "a face that fills the photo is framed": Case([BALL], faces=[Face(200, 200, 350)], gives="circle doubtful"),
    "a head may fill its mask": Case([rectangle(0, 0, 400, 400)], faces=[FACE], gives="head sure"),
    "a group is one sticker": Case([*COUPLE_HEADS, COUPLE_BODIES], faces=COUPLE, gives="bust sure"),
    "people who stand apart are framed": Case(COUPLE_HEADS, faces=COUPLE, gives="circle doubtful"),
    "people who nearly touch are cut out": Case(
        [disc(150, 150, 47), disc(250, 150, 47)], faces=COUPLE, gives="bust sure"
    ),
    "a group may fill the width of the photo": Case([rectangle(0, 140, 400, 400)], faces=COUPLE, gives="bust sure"),
    "a chosen sticker is cut however poor, and marked": Case(
        [disc(200, 200, 15)], treatment=AS_SUBJECT, gives="subject doubtful"
    ),
    "a chosen head that is not there is marked": Case([BALL], treatment=AS_HEAD, gives="subject doubtful"),
    "strokes on a frame do not make an empty sticker an error": Case(
        treatment=Treatment("subject", strokes=(stroke(9, (9, 9))._replace(made_on="circle"),)), gives="circle doubtful"
    ),
    "a chosen bust that is not there is marked": Case([BALL], treatment=AS_BUST, gives="subject doubtful"),
    "a chosen sticker of nothing is framed": Case(treatment=AS_SUBJECT, gives="circle doubtful"),
    "a chosen sticker of a faint mask is framed": Case(
        mask=[disc(200, 200, 100, probability=0.3)], treatment=AS_SUBJECT, gives="circle doubtful"
    ),
    "a chosen frame is not marked": Case([BALL], treatment=Treatment("hexagon"), gives="hexagon sure"),
    "a photo waits for its analysis": Case([BALL], analysed="not yet", gives="circle waiting"),
    "a photo waits for its mask, framed on its people": Case(
        faces=[Face(120, 150)], analysed="faces only", gives="circle waiting", crop=(120, 136, 196)
    ),
    "a frame on people needs no mask": Case(
        faces=[Face(120, 150)], analysed="faces only", treatment=AS_CIRCLE, gives="circle sure", crop=(120, 136, 196)
    ),
    "a placed frame still waits if it was not chosen": Case(
        analysed="not yet", treatment=Treatment(crop=Crop(0.3, 0.4, 0.5)), gives="circle waiting"
    ),
    "a frame that the user placed needs no analysis": Case(
        analysed="not yet", treatment=Treatment("rounded", crop=Crop(0.3, 0.4, 0.5)), gives="rounded sure"
    ),
}

SUBJECTS = {
    "specks are dropped": Case([BALL, disc(60, 60, 20)], drops=[(60, 60)]),
    "a piece close by is joined on": Case(
        [disc(140, 200, 55), disc(260, 200, 55)], keeps=[(200, 200)], drops=[(200, 160)]
    ),
    "a large second piece is kept": Case([BALL, disc(90, 90, 45)], keeps=[(90, 90)]),
    "pinholes are filled, and real holes are not": Case(
        [BALL, hole(disc(160, 200, 6)), hole(disc(230, 200, 25))], keeps=[(160, 200)], drops=[(230, 200)]
    ),
    "corners are rounded where it leaves the photo": Case(
        [rectangle(120, 150, 280, 400)], keeps=[(200, 392), (125, 360), (125, 155)], drops=[(126, 392), (274, 392)]
    ),
    "and so on the other sides": Case(
        [rectangle(0, 120, 250, 280), rectangle(150, 0, 250, 200), rectangle(200, 180, 400, 280)],
        drops=[(6, 125), (154, 5), (394, 275)],
    ),
    "and where it all but leaves the photo": Case([rectangle(120, 150, 280, 398)], drops=[(126, 390)]),
    "a narrow gap does not split the arc": Case(
        [rectangle(100, 150, 300, 400), hole(rectangle(198, 340, 203, 400))], keeps=[(190, 392), (210, 392)]
    ),
    "each leg gets an arc of its own": Case(
        [rectangle(60, 100, 340, 400), hole(rectangle(160, 300, 240, 400))],
        keeps=[(110, 394), (290, 394)],
        drops=[(156, 395), (244, 395)],
    ),
    "the arc does not swallow a low subject": Case([rectangle(50, 340, 350, 400)], keeps=[(56, 378)]),
    "the arc spans all of a subject that narrows there": Case(
        [rectangle(60, 150, 340, 390), rectangle(120, 380, 280, 400)], keeps=[(100, 380)], drops=[(66, 385)]
    ),
    "a small subject is not taken to leave the photo": Case(
        [rectangle(180, 180, 210, 210)], treatment=AS_SUBJECT, keeps=[(182, 181), (207, 208)]
    ),
    "even a small subject is smoothed": Case(
        [disc(96, 96, 30), rectangle(120, 96, 140, 97)], size=(192, 192), drops=[(134, 96)]
    ),
    "a faint part that belongs is taken in": Case(
        [BALL], mask=[disc(200, 200, 100, probability=0.55), disc(200, 200, 60)], keeps=[(200, 106)]
    ),
    "the edge moves onto the photo's own": Case(
        [rectangle(20, 100, 380, 300)], mask=[rectangle(20, 102, 380, 302)], keeps=[(200, 101)], drops=[(200, 301)]
    ),
    "the edge has none of the background's colour": Case(
        [rectangle(98, 98, 302, 302, colour=(150, 80, 30)), rectangle(100, 100, 300, 300)],
        mask=[rectangle(97, 97, 303, 303)],
        colours={(0.5, 0.005): RED},
    ),
    "the inside keeps its own colours": Case(
        [BALL, rectangle(198, 150, 202, 250, colour=BLUE)], colours={(0.5, 0.5): BLUE}
    ),
    "a thin part keeps its own colour": Case(
        [disc(100, 200, 60), rectangle(150, 198, 380, 202, colour=BLUE)], colours={(0.8, 0.5): (70, 70, 170)}
    ),
    "a transparent photo lies on white": Case(mask=[BALL], background=(0, 0, 0, 0), colours={(0.5, 0.5): WHITE}),
    "it is turned once, clockwise": Case(
        [BALL, disc(200, 130, 20, colour=BLUE)], treatment=Treatment(turn=90), colours={(0.85, 0.5): BLUE}
    ),
    "a large photo gives a sticker of limited size": Case(
        [rectangle(100, 50, 1900, 150)], size=(2000, 200), result_size=(810, 45)
    ),
    "a box limits it": Case(
        [rectangle(50, 150, 350, 250)],
        treatment=Treatment("subject", box=Box(0, 0, 0.5, 1), strokes=(stroke(10, (380, 50), keeps=True),)),
        keeps=[(190, 200)],
        drops=[(230, 200)],
    ),
}

HEADS_AND_GROUPS = {
    "a head ends in a curve under the chin": Case(
        [HEAD, SHOULDERS],
        faces=[FACE],
        gives="head sure",
        keeps=[(200, 130), (200, 258), (150, 190)],
        drops=[(200, 270), (160, 256), (240, 256), (100, 256)],
    ),
    "a long chin is kept": Case([HEAD, SHOULDERS], faces=[FACE._replace(chin=0.7)], keeps=[(200, 273)]),
    "the curve follows the chin of a profile": Case(
        [HEAD, SHOULDERS], faces=[FACE._replace(profile=0.3)], keeps=[(234, 258)], drops=[(180, 256)]
    ),
    "a high shoulder does not widen the jaw": Case(
        [HEAD, rectangle(60, 214, 340, 400)], faces=[FACE], drops=[(136, 222), (264, 222)]
    ),
    "hair over the ears does not widen the jaw": Case(
        [oval(120, 110, 280, 212), HEAD, SHOULDERS], faces=[FACE], keeps=[(128, 165)], drops=[(158, 250)]
    ),
    "a narrow jaw still leaves room for the chin": Case(
        [oval(168, 130, 232, 250), rectangle(160, 228, 240, 400)], faces=[FACE], keeps=[(170, 238)]
    ),
    "a face that the mask missed is kept": Case(
        [HEAD], mask=[oval(145, 125, 255, 175)], faces=[FACE], keeps=[(200, 140), (200, 240)]
    ),
    "the face joins the hair to the beard": Case(
        [HEAD],
        mask=[oval(145, 125, 255, 175), rectangle(155, 232, 245, 262)],
        faces=[FACE],
        keeps=[(200, 140), (200, 252)],
    ),
    "a hand beside the jaw does not widen it": Case(
        [oval(160, 125, 240, 255), rectangle(170, 228, 256, 240), rectangle(246, 185, 270, 222)],
        faces=[FACE],
        drops=[(244, 232)],
    ),
    "an arm leaves no island where it is cut off": Case(
        [HEAD, rectangle(240, 160, 300, 170), rectangle(290, 160, 300, 200), rectangle(259, 186, 300, 200)],
        faces=[FACE],
        drops=[(262, 192)],
    ),
    "a stray hair is smoothed away": Case(
        [BIG_HAIR, rectangle(200, 62, 201, 80)], faces=[FACE], result_size=(200, 190)
    ),
    "very wide hair is rounded all over": Case(
        [rectangle(0, 0, 400, 400)], faces=[FACE], keeps=[(292, 200)], drops=[(310, 195)]
    ),
    "shoulders do not cost a head its pixels": Case(
        [oval(580, 500, 1020, 1020), rectangle(0, 1040, 1600, 1400)],
        faces=[Face(800, 800, 400)],
        size=(1600, 1400),
        result_size=(440, 520),
    ),
    "a hole in the hair is filled": Case([HEAD, hole(disc(200, 143, 7))], faces=[FACE], keeps=[(200, 143)]),
    "a thing beside the head is dropped": Case([HEAD, disc(266, 170, 7)], faces=[FACE], drops=[(266, 170)]),
    "a raised arm is cut off": Case(
        [HEAD, rectangle(240, 165, 315, 185)], faces=[FACE], keeps=[(250, 175)], drops=[(285, 175)]
    ),
    "big hair is kept": Case([BIG_HAIR], faces=[FACE], keeps=[(108, 175), (292, 175), (200, 82)]),
    "but no more than hair could be": Case([rectangle(0, 0, 400, 400)], faces=[FACE], drops=[(295, 95)]),
    "a head that the photo cuts off is rounded there": Case(
        [rectangle(140, 0, 260, 125)], faces=[Face(200, 65)], keeps=[(200, 6)], drops=[(152, 10)]
    ),
    "a neighbour on the right is trimmed off": Case(
        [BIG_HAIR], faces=[FACE, Face(320, 200, 90)], treatment=AS_HEAD, keeps=[(115, 190)], drops=[(272, 190)]
    ),
    "a neighbour on the left is trimmed off": Case(
        [BIG_HAIR], faces=[FACE, Face(80, 200, 90)], treatment=AS_HEAD, keeps=[(285, 190)], drops=[(128, 190)]
    ),
    "cheek to cheek, the ear is kept": Case(
        [BIG_HAIR], faces=[FACE, Face(265, 200, 90)], treatment=AS_HEAD, keeps=[(246, 195)]
    ),
    "a neighbour above is trimmed off": Case(
        [BIG_HAIR], faces=[FACE, Face(200, 55, 90)], treatment=AS_HEAD, keeps=[(285, 190)], drops=[(200, 92)]
    ),
    "under someone's chin, the crown is kept": Case(
        [BIG_HAIR], faces=[FACE, Face(200, 100, 90)], treatment=AS_HEAD, keeps=[(200, 122)]
    ),
    "someone far below takes nothing": Case(
        [BIG_HAIR], faces=[FACE, Face(210, 345, 90)], treatment=AS_HEAD, keeps=[(288, 180)]
    ),
    "a gap in the hair is opened": Case(
        [BIG_HAIR, hole(rectangle(188, 60, 212, 86))], mask=[BIG_HAIR], faces=[FACE], drops=[(200, 80)]
    ),
    "but not deep into the head": Case(
        [BIG_HAIR, hole(rectangle(194, 60, 206, 140))], mask=[BIG_HAIR], faces=[FACE], keeps=[(200, 91)]
    ),
    "nor at the cheek": Case(
        [HEAD, hole(rectangle(140, 203, 162, 222))], mask=[HEAD], faces=[FACE], keeps=[(154, 212)]
    ),
    "a ribbon is no gap": Case(
        [BIG_HAIR, rectangle(188, 75, 212, 86, colour=(30, 170, 90))], mask=[BIG_HAIR], faces=[FACE], keeps=[(200, 81)]
    ),
    "hair that is much like the background is no gap": Case(
        [BIG_HAIR._replace(colour=(45, 160, 30))], faces=[FACE], keeps=[(200, 80)]
    ),
    "a tilted head is set upright": Case(
        [disc(200, 200, 55), disc(238, 200, 12, colour=BLUE)],
        faces=[Face(200, 200, tilt=90)],
        colours={(0.5, 0.15): BLUE},
    ),
    "a tilted head is cut under its own chin": Case(
        [oval(145, 145, 275, 255), rectangle(0, 60, 155, 340)],
        faces=[Face(200, 200, tilt=90)],
        treatment=Treatment(turn=90),  # back to how it lies in the photo
        keeps=[(268, 200), (143, 200)],
        drops=[(128, 200)],
    ),
    "a bust ends in a curve across the chest": Case(
        [HEAD, SHOULDERS],
        faces=[FACE],
        treatment=AS_BUST,
        gives="bust sure",
        keeps=[(200, 130), (85, 270), (315, 270), (200, 345)],
        drops=[(200, 365), (85, 340), (315, 340)],
    ),
    "it keeps long hair and a tall hat": Case(
        [oval(120, 110, 280, 330), rectangle(160, 70, 240, 150), SHOULDERS],
        faces=[FACE],
        treatment=AS_BUST,
        keeps=[(130, 235), (200, 76)],
    ),
    "in a profile it lies behind the face": Case(
        [HEAD, rectangle(0, 245, 400, 400)],
        faces=[FACE._replace(profile=0.16)],
        treatment=AS_BUST,
        keeps=[(45, 270)],
        drops=[(305, 270)],
    ),
    "it leaves a neighbour their own shoulder": Case(
        [HEAD, rectangle(0, 245, 400, 400)],
        faces=[FACE, Face(370, 200, 90)],
        treatment=Treatment("bust", box=Box(0.35, 0.35, 0.3, 0.3)),
        keeps=[(85, 270), (280, 270)],
        drops=[(300, 270)],
    ),
    "but someone far below takes none of it": Case(
        [HEAD, rectangle(0, 245, 400, 400)],
        faces=[FACE, Face(330, 395, 90)],
        treatment=Treatment("bust", box=Box(0.35, 0.35, 0.3, 0.3)),
        keeps=[(315, 270)],
    ),
    "it loses a lump that hangs on it by a thread": Case(
        [HEAD, SHOULDERS, disc(110, 190, 22), rectangle(107, 200, 113, 250)],
        faces=[FACE],
        treatment=AS_BUST,
        drops=[(110, 190)],
    ),
    "it holds nothing that is not joined to the person": Case(
        [HEAD, SHOULDERS, disc(105, 130, 35)], faces=[FACE], treatment=AS_BUST, drops=[(105, 130)]
    ),
    "a group keeps a face that the mask missed": Case(
        [COUPLE_HEADS[0], COUPLE_BODIES], faces=COUPLE, keeps=[(250, 150)]
    ),
    "unless that may be no face at all": Case(
        [COUPLE_HEADS[0], COUPLE_BODIES], faces=[COUPLE[0], COUPLE[1]._replace(is_human=False)], drops=[(250, 150)]
    ),
    "a group ends in one curve across the chests": Case(
        [disc(70, 95, 40), disc(330, 95, 40), rectangle(0, 125, 400, 400)],
        faces=[Face(70, 100, 60), Face(330, 100, 60)],
        keeps=[(200, 228)],
        drops=[(70, 228), (330, 228), (200, 243)],
    ),
    "a long row of people is cut lower, so that it is no thin strip": Case(
        [rectangle(0, 80, 400, 400)], faces=[Face(50, 100, 40), Face(350, 100, 40)], keeps=[(200, 225)]
    ),
    "a group is cut lower down if that is where the people touch": Case(
        [*COUPLE_HEADS, rectangle(110, 175, 175, 400), rectangle(225, 175, 290, 400), rectangle(110, 255, 290, 400)],
        faces=COUPLE,
        gives="bust sure",
        keeps=[(200, 270)],
        drops=[(200, 225), (200, 300)],
    ),
    "an older deck's group is cut as it was": Case(
        [COUPLE_HEADS[0], COUPLE_BODIES],
        faces=COUPLE,
        is_old_group=True,
        gives="subject sure",
        keeps=[(250, 150), (200, 330)],
    ),
}

HAND_WORK = {
    "a stroke erases, with round ends": Case(
        [BALL],
        treatment=Treatment(strokes=(stroke(15, (160, 200), (240, 200)),)),
        keeps=[(200, 222)],
        drops=[(200, 210), (150, 200)],
    ),
    "a stroke adds, even far from the subject": Case(
        [BALL], treatment=Treatment(strokes=(stroke(20, (40, 40), keeps=True),)), keeps=[(25, 40), (200, 200)]
    ),
    "the later stroke wins": Case(
        [BALL],
        treatment=Treatment(strokes=(stroke(40, (200, 200)), stroke(15, (200, 200), keeps=True))),
        keeps=[(200, 200)],
        drops=[(228, 200)],
    ),
    "lassos add up, and drop the rest": Case(
        [BALL],
        treatment=Treatment("subject", lassos=(lasso(120, 150, 180, 250), lasso(220, 150, 280, 250))),
        keeps=[(150, 200), (250, 200)],
        drops=[(200, 200)],
    ),
    "a lasso of two points is ignored": Case(
        [BALL], treatment=Treatment("subject", lassos=(((0.1, 0.1), (0.2, 0.2)),)), keeps=[(200, 200)]
    ),
    "a brush that follows edges stops at one": Case(
        [BALL],
        treatment=Treatment(strokes=(stroke(30, (285, 200), keeps=True, follows_edges=True),)),
        drops=[(308, 200)],
    ),
    "it reaches past its radius to an edge": Case(
        [BALL, disc(200, 200, 40, colour=BLUE)],
        treatment=Treatment(strokes=(stroke(30, (200, 200), follows_edges=True),)),
        keeps=[(246, 200), (200, 154)],
        drops=[(236, 200), (200, 164), (164, 200), (200, 236)],
    ),
    "it is round where there is no edge": Case(
        [BALL],
        treatment=Treatment(strokes=(stroke(30, (200, 200), follows_edges=True),)),
        keeps=[(238, 200)],
        drops=[(222, 200)],
    ),
    "it may miss the sticker": Case(
        [BALL], treatment=Treatment(strokes=(stroke(5, (10, 10), follows_edges=True),)), gives="subject sure"
    ),
    "erasing in a frame leaves white": Case(
        treatment=Treatment("circle", crop=Crop(0.5, 0.5, 1), strokes=(stroke(40, (200, 200)),)),
        colours={(0.5, 0.5): WHITE, (0.5, 0.2): GREEN},
    ),
}

FRAMES = {
    "a circle": Case(treatment=Treatment("circle", crop=Crop(0.5, 0.5, 1)), keeps=[(4, 200)], drops=[(45, 45)]),
    "a rounded square": Case(treatment=Treatment("rounded", crop=Crop(0.5, 0.5, 1)), keeps=[(45, 45)], drops=[(2, 2)]),
    "a hexagon": Case(
        treatment=Treatment("hexagon", crop=Crop(0.5, 0.5, 1)), keeps=[(200, 8), (35, 110)], drops=[(15, 200)]
    ),
    "a border lies inside the frame": Case(
        treatment=Treatment("circle", crop=Crop(0.5, 0.5, 1), border="#ffffff"),
        colours={(0.5, 0.02): WHITE, (0.5, 0.06): GREEN},
    ),
    "the photo turns in its frame": Case(
        [disc(200, 60, 30)], treatment=Treatment("circle", crop=Crop(0.5, 0.5, 1), turn=90), colours={(0.85, 0.5): RED}
    ),
    "past its edge the photo goes on in the colours of that edge": Case(
        [rectangle(0, 0, 400, 200, colour=BLUE)],
        treatment=Treatment("circle", crop=Crop(0, 0.5, 1)),
        colours={(0.3, 0.15): BLUE, (0.3, 0.85): GREEN},
    ),
    "a head that the edge cuts leaves no ghost there": Case(
        [disc(200, 30, 60)],
        treatment=Treatment("circle", crop=Crop(0.5, 0, 1)),
        colours={(0.5, 0.55): RED, (0.5, 0.498): RED, (0.5, 0.47): GREEN},
    ),
    "a large frame has a limited size": Case(
        size=(1200, 1200),
        treatment=Treatment("circle", crop=Crop(0.5, 0.5, 1)),
        analysed="not yet",
        result_size=(1100, 1100),
    ),
    "the user's crop is held to its limits": Case(
        treatment=Treatment("circle", crop=Crop(1.5, -1, 0.001)), crop=(400, 0, 20)
    ),
    "and to its largest size": Case(
        size=(100, 100), treatment=Treatment("circle", crop=Crop(0.5, 0.5, 9)), crop=(50, 50, 300)
    ),
    "it holds the user's box": Case(
        analysed="not yet", treatment=Treatment(box=Box(0.2, 0.2, 0.3, 0.4)), crop=(140, 160, 200)
    ),
    "it holds everyone's head": Case(faces=COUPLE, treatment=AS_CIRCLE, crop=(200, 142, 218)),
    "people come before the subject": Case([BALL], faces=COUPLE, doubt=0.5, crop=(200, 142, 218)),
    "it holds the subject, with some room": Case([disc(150, 250, 100)], treatment=AS_CIRCLE, crop=(150, 250, 210)),
    "it holds a faint subject": Case(
        mask=[disc(150, 250, 100, probability=0.3)], treatment=AS_CIRCLE, crop=(150, 250, 210)
    ),
    "it ignores a speck": Case([disc(150, 250, 100), disc(380, 20, 3)], treatment=AS_CIRCLE, crop=(150, 250, 210)),
    "it does not close in on a tiny subject": Case([disc(30, 200, 15)], treatment=AS_CIRCLE, crop=(60, 200, 120)),
    "it grows a little to stay on the photo": Case(
        [rectangle(24, 130, 124, 270)], treatment=AS_CIRCLE, crop=(106, 200, 212)
    ),
    "it leaves the photo rather than cut the subject": Case(
        [rectangle(50, 70, 350, 130)], size=(400, 200), treatment=AS_CIRCLE, crop=(200, 100, 322)
    ),
    "a frame that is taller than the photo is centred on it": Case(
        [rectangle(50, 55, 350, 115)], size=(400, 200), treatment=AS_CIRCLE, crop=(200, 100, 322)
    ),
    "it leaves the photo for a subject in a corner": Case(
        [rectangle(4, 4, 154, 154)], treatment=AS_CIRCLE, crop=(79, 79, 216)
    ),
    "it stays on the photo if that cuts the subject anyway": Case(
        [rectangle(0, 70, 400, 130)], size=(400, 200), treatment=AS_CIRCLE, crop=(200, 100, 200)
    ),
    "it stays on the photo for a tight portrait": Case(
        faces=[Face(200, 200, 300)], treatment=AS_CIRCLE, crop=(200, 200, 400)
    ),
    "but leaves it for a face in a corner": Case(faces=[Face(45, 45)], treatment=AS_CIRCLE, keeps=[(15, 20)]),
    "it keeps back from a face of few pixels": Case(
        faces=[Face(200, 200, 45)], treatment=AS_CIRCLE, crop=(200, 194, 180)
    ),
    "unless it would then take in a neighbour": Case(
        faces=[Face(200, 200, 45), Face(280, 200, 45)],
        treatment=Treatment("circle", box=Box(0.45, 0.45, 0.1, 0.1)),
        crop=(200, 194, 88),
    ),
    "on a doubtful subject it leaves room for a missing head, and stays on the photo": Case(
        [rectangle(60, 150, 140, 400)], size=(200, 400), doubt=0.3, crop=(100, 220, 200)
    ),
    "it holds a small face with the subject": Case(
        [disc(200, 270, 60)], faces=[Face(200, 100, 20)], treatment=AS_CIRCLE, keeps=[(200, 90), (200, 325)]
    ),
    "a mask over nearly all of the photo is ignored": Case(
        [disc(110, 200, 30)], mask=[rectangle(9, 9, 391, 391)], treatment=AS_CIRCLE, crop=(112, 200, 220)
    ),
}

# With no analysis, saliency places the frame. These photos are wide, so that a frame holds only one of two things.
WAITING = Case(size=(600, 200), analysed="not yet")
GREY = (128, 128, 128)


def stripes(left, top, right, bottom, colour):
    return [rectangle(x, top, x + 3, bottom, colour=colour) for x in range(left, right, 6)]


SALIENCY = {
    "it goes to what stands out": WAITING._replace(photo=[disc(450, 100, 25)], crop=(449, 100, 110)),
    "it stays on the photo": WAITING._replace(photo=[disc(575, 30, 20)], crop=(545, 55, 110)),
    "it is as large as a plain photo allows": WAITING._replace(crop=(300, 100, 200)),
    "it avoids the colours of the rim": WAITING._replace(
        photo=[rectangle(0, 0, 600, 12, colour=BLUE), disc(150, 100, 40, colour=BLUE), disc(450, 100, 40)],
        keeps=[(450, 100)],
    ),
    "but a subject may stand on the bottom": WAITING._replace(
        photo=[disc(150, 100, 40, colour=(30, 170, 130)), rectangle(340, 120, 560, 200)], keeps=[(450, 100)]
    ),
    "hue counts for more than light": WAITING._replace(
        photo=[disc(150, 100, 40, colour=(255, 255, 255)), disc(450, 100, 40, colour=(0, 60, 255))],
        background=GREY,
        keeps=[(450, 100)],
    ),
    "it prefers skin": WAITING._replace(
        photo=[disc(150, 100, 40, colour=(146, 198, 220)), disc(450, 100, 40, colour=SKIN)],
        background=GREY,
        keeps=[(450, 100)],
    ),
    "it prefers what is sharp": WAITING._replace(
        photo=[rectangle(120, 60, 200, 140, colour=(99, 99, 99)), *stripes(400, 60, 480, 140, (70, 70, 70))],
        background=GREY,
        keeps=[(450, 100)],
    ),
    "a plain background still counts for a little": WAITING._replace(
        photo=[disc(440, 100, 40, colour=(131, 131, 131))], background=GREY, keeps=[(300, 100)]
    ),
    "a smooth thing counts even if it is not sharp": WAITING._replace(
        photo=[*stripes(120, 60, 160, 140, BLUE), disc(430, 100, 85)], keeps=[(450, 100)]
    ),
    "extreme sharpness counts for no more": WAITING._replace(
        photo=[*stripes(130, 80, 170, 120, WHITE), disc(450, 100, 50, colour=(90, 90, 180))],
        background=GREY,
        keeps=[(450, 100)],
    ),
    "a speck counts for less than a patch": WAITING._replace(
        photo=[disc(150, 100, 6, colour=BLUE), disc(450, 100, 30, colour=(110, 110, 160))],
        background=GREY,
        keeps=[(450, 100)],
    ),
    "it prefers the middle": WAITING._replace(
        photo=[disc(60, 100, 30), disc(330, 100, 30)], keeps=[(330, 100)], drops=[(165, 100)]
    ),
}

CASES = [
    *STICKER_OR_FRAME.items(),
    *SUBJECTS.items(),
    *HEADS_AND_GROUPS.items(),
    *HAND_WORK.items(),
    *FRAMES.items(),
    *SALIENCY.items(),
]


def analysis_of(case):
    """Return what the models would have stored for the case's photo."""
    if case.analysed == "not yet":
        return None
    people = tuple(face.in_photo(case.size) for face in case.faces)
    best = ("subject", "head", "bust")[min(len(people), 2)]
    treatment = replace(case.treatment, cutout=best) if case.treatment.cutout == "auto" else case.treatment
    plan = targets.make_plan(treatment, PhotoAnalysis(people), case.size)
    if case.analysed == "faces only" or not plan.target:
        return PhotoAnalysis(people)
    if plan.target == "subject":
        region = targets.subject_region(treatment.box, people, case.size)
    else:
        reach = targets.HEAD_REACH if plan.target == "head" else targets.GROUP_REACH
        region = targets.region_around(plan.people, reach, case.size)
    seen = draw_mask(case.photo if case.mask is None else case.mask, case.size)
    seen = seen.resize((MASK_SIDE, MASK_SIDE), Image.Resampling.BILINEAR, images.to_pixels(region, case.size))
    mask = Mask(
        "group" if case.is_old_group else plan.target,
        case.treatment.box,
        region,
        Blob(encoded(seen, "PNG")),
        case.doubt,
        "drawn",
        is_best=True,
    )
    return PhotoAnalysis(people, (mask,))


def outline_of(case):
    photo = draw_photo(case.photo, case.size, case.background)
    return photo_pipeline.outline_photo(photo, case.treatment, analysis_of(case))


def visible_part(outline):
    return outline.image.crop(outline.image.getbbox())


def opacity_over_photo(outline, size):
    """Return the outline's alpha channel, laid back where it came from."""
    left, top, width, height = (round(share * side) for share, side in zip(outline.box, size * 2))
    opacity = Image.new("L", size)
    opacity.paste(visible_part(outline).getchannel("A").resize((width, height)), (left, top))
    return opacity


@pytest.mark.parametrize("case", [pytest.param(case, id=name) for name, case in CASES])
def test_outline(case):
    outline = outline_of(case)
    result = visible_part(outline)
    opacity = opacity_over_photo(outline, case.size)

    assert [point for point in case.keeps if opacity.getpixel(point) < 128] == [], "these were dropped"
    assert [point for point in case.drops if opacity.getpixel(point) >= 128] == [], "these were kept"
    if case.gives:
        assert f"{outline.cutout} {outline.photo}" == case.gives
    if case.crop:
        assert np.multiply(outline.crop, (*case.size, min(case.size))) == pytest.approx(case.crop, abs=3)
    for (x, y), colour in (case.colours or {}).items():
        assert result.getpixel((int(x * result.width), int(y * result.height)))[:3] == pytest.approx(colour, abs=25)
    if case.result_size:
        assert result.size == pytest.approx(case.result_size, abs=4)


def test_a_turned_sticker_still_says_where_it_lies_in_the_photo():
    box = outline_of(Case([oval(60, 150, 340, 250)], treatment=Treatment(turn=30))).box
    assert images.to_pixels(box, (400, 400)) == pytest.approx((60, 150, 340, 250), abs=3)


def test_erasing_all_of_a_sticker_is_refused():
    with pytest.raises(RondelleError, match="blank"):
        outline_of(Case([BALL], treatment=Treatment(strokes=(stroke(150, (200, 200)),))))


@pytest.mark.parametrize("treatment", [Treatment(), Treatment(turn=30), AS_CIRCLE], ids=["sticker", "turned", "frame"])
def test_an_edge_is_round_and_about_a_pixel_soft(treatment):
    alpha = np.asarray(visible_part(outline_of(Case([BALL], treatment=treatment))))[..., 3]
    on_edge = np.argwhere((alpha > 32) & (alpha < 224))
    radii = np.hypot(*(on_edge + 0.5 - np.divide(alpha.shape, 2)).T)
    edge_width = len(on_edge) / (2 * np.pi * radii.mean())
    assert 0.4 < edge_width < 1.5
    assert np.ptp(radii) < 2.5
