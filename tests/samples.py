"""Short texts of our own, and a made-up language that no bundled model knows."""

import random

TEXTS = {
    "cs": "Šťastný žák si včera koupil tři knížky o šumavských řekách. Četl je celou noc, a proto ráno přišel pozdě.",
    "sk": "Šťastný žiak si včera kúpil tri knižky o ľudových piesňach. "
    "Čítal ich celú noc, a preto ráno prišiel neskoro.",
    "sl": "Srečen učenec je včeraj kupil tri knjige o gorskih rekah. Bral jih je vso noč, zato je zjutraj že zamudil.",
    "ru": "Счастливый ученик вчера купил три книжки о горных реках. Он читал их всю ночь и поэтому утром опоздал.",
    "en": "A happy pupil bought three books about rivers at the café yesterday. "
    "He read all night and was late for school.",
    "de": "Ein glücklicher Schüler kaufte gestern drei Bücher über große Flüsse. "
    "Er las die ganze Nacht und kam zu spät.",
    "fr": "Un élève heureux a acheté hier trois livres sur les rivières. "
    "Il a lu toute la nuit et il est arrivé très tard.",
    "es": "Un niño feliz compró ayer tres libros sobre los ríos de montaña. "
    "Leyó toda la noche y llegó tarde a la escuela.",
    "pl": "Szczęśliwy uczeń kupił wczoraj trzy książki o górskich rzekach. "
    "Czytał je całą noc i dlatego rano się spóźnił.",
    "uk": "Щасливий учень учора купив три книжки про гірські річки. Він читав їх усю ніч і тому вранці запізнився.",
    "el": "Ένας χαρούμενος μαθητής αγόρασε χθες τρία βιβλία για τα ποτάμια. "
    "Διάβαζε όλη τη νύχτα και άργησε στο σχολείο.",
    "ja": "昨日、ある生徒が山の川についての本を三冊買いました。一晩中読んでいたので、今朝は学校に遅れてしまいました。",
    "zh": "昨天一个学生买了三本关于山区河流的书。他读了整整一夜，所以今天早上上学迟到了。",
    "ko": "어제 한 학생이 산속의 강에 관한 책을 세 권 샀습니다. 밤새도록 읽어서 오늘 아침에 학교에 늦었습니다.",
}


def invented(sentences, seed=0):
    """Its words follow Zipf's law, and `zrq.` is its abbreviation."""
    rng = random.Random("vocabulary")
    syllables = [consonant + vowel for consonant in ("qh", "zv", "xw", "ðr", "þk", "fj") for vowel in "aöuy"]
    words = ["".join(rng.choices(syllables, k=rng.randint(1, 3))) for _ in range(600)]
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    rng.seed(seed)
    lines = []
    for number in range(sentences):
        chosen = rng.choices(words, weights, k=rng.randint(6, 12))
        chosen[3:3] = ["zrq."] * (number % 10 == 9)
        lines.append(f"{' '.join(chosen).capitalize()}.\n")
    return "".join(lines)
