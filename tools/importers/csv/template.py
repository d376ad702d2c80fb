"""Example tables for a user to fill in. The places and prices in them are made up."""

import csv
import io

_TABLES = {
    "places": """\
kind,name,city,lat,lon,price,currency,hours,duration,rating,tags,wheelchair
sight,Example Tile Museum,Lisbon,38.7139,-9.1334,8,EUR,Tu-Su 10:00-18:00,90 min,4.6,art; history,yes
sight,Example Hill Garden,Lisbon,38.7154,-9.1443,free,,Daily 8am-8pm,45 min,4.4,nature,
restaurant,Example Tasca,Lisbon,38.7118,-9.1372,18.50,EUR,"12:00-15:00,19:00-23:00",,4.5,Portuguese,no
restaurant,Example Grill,Lisbon,38.7107,-9.1421,24,EUR,Mon-Sat noon-11pm,,4.3,seafood,yes
""",
    "hotels": """\
kind,name,city,lat,lon,price,currency,rating,sleeps,class,check_in,min_nights,pets
hotel,Example Hotel,Lisbon,38.7131,-9.1394,110,EUR,4.4,2,midscale,15:00,1,no
""",
    "legs": """\
kind,from,to,number,date,days,depart,arrive,price,currency,from_zone,to_zone
train,Porto,Lisbon,EX 120,,daily,07:40,10:30,34,EUR,Europe/Lisbon,Europe/Lisbon
train,Lisbon,Porto,EX 137,,daily,19:00,21:50,34,EUR,,
flight,Boston,Lisbon,EX 218,2027-05-10,,18:20,05:55+1,480,USD,America/New_York,
""",
}


def template(table: str | None = None) -> str:
    """One of places, hotels and legs, or else all three in one table."""
    if table:
        return _TABLES[table]
    rows = [row for text in _TABLES.values() for row in csv.DictReader(text.splitlines())]
    merged = io.StringIO()
    writer = csv.DictWriter(merged, list(dict.fromkeys(name for row in rows for name in row)), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return merged.getvalue()
