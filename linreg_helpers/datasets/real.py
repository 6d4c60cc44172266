"""Small real data sets that ship with the course. docs/data.md gives their sources, credit and terms."""

from pathlib import Path

import pandas as pd

from .columns import DATA


def ames() -> pd.DataFrame:
    """2,930 houses sold in Ames, Iowa, from 2006 to 2010 (De Cock, 2011)."""
    return pd.read_csv(DATA / "ames.csv")


def cars() -> pd.DataFrame:
    """Fuel economy, power, weight and origin of 392 cars from 1970 to 1982 (StatLib)."""
    return pd.read_csv(DATA / "cars.csv")


def anscombe() -> pd.DataFrame:
    """Four sets of 11 points, (x1, y1) to (x4, y4), that share one fitted line (Anscombe, 1973)."""
    return pd.read_csv(DATA / "anscombe.csv")


def penguins() -> pd.DataFrame:
    """Bill, flipper and body mass of 342 penguins of three species (Gorman and Palmer Station LTER)."""
    return pd.read_csv(DATA / "penguins.csv")


def co2() -> pd.DataFrame:
    """Monthly mean carbon dioxide at Mauna Loa, Hawaii, from 1988 to 2017 (NOAA)."""
    return pd.read_csv(DATA / "co2.csv")


def concrete() -> pd.DataFrame:
    """1,030 strength tests of 427 concrete mixes, at several ages (© I-Cheng Yeh, 1998)."""
    return pd.read_csv(DATA / "concrete.csv")


def galton() -> pd.DataFrame:
    """The heights of 928 grown-up children and of their parents, in inches (Galton, 1886)."""
    return pd.read_csv(DATA / "galton.csv")


def meats() -> pd.DataFrame:
    """The fat in 215 samples of meat, and 100 infrared readings of each (Tecator)."""
    return pd.read_csv(DATA / "meats.csv")


def job_training() -> pd.DataFrame:
    """Earnings of 445 men in a job-training experiment, and of 15,992 in a survey (LaLonde; Dehejia and Wahba)."""
    return pd.read_csv(DATA / "job_training.csv")


def countries() -> pd.DataFrame:
    """Life expectancy, income and population of 142 countries, every five years from 1952 to 2007 (Gapminder)."""
    return pd.read_csv(DATA / "countries.csv")


def untidy_file() -> Path:
    """The example file with gaps and slips put into it, for chapter 14."""
    return DATA / "untidy_houses.csv"


def example_file() -> Path:
    """The CSV file of Ames houses that chapter 12 reads until you choose a file of your own."""
    return DATA / "example_houses.csv"
