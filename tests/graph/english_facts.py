"""An invented graph, with relations spelt as tables and ontologies spell them."""

from wenqu.graph.triple import Triple

ROWS = """
Ashgrove College | foundedBy | Nora Pemberton
Ashgrove College | founded | 1921
Ashgrove College | located_in | Port Ellery
Ashgrove College | students | 2,400
Ashgrove College | type | school
Ashgrove College | Also known as | AGC
Tideway Academy | foundedBy | Nora Pemberton
Tideway Academy | founded | 1956
Tideway Academy | located_in | Marlbury
Tideway Academy | students | 900
Tideway Academy | type | school
Quayside High School | founded | 1988
Quayside High School | located_in | Port Ellery
Quayside High School | students | 1,150
Quayside High School | type | school
The Lantern Press Ltd | located_in | Port Ellery
The Lantern Press Ltd | editors | Ann Roe, Zoë Quill, Tom Ash
Nora Pemberton | birthplace | Marlbury
Nora Pemberton | dateOfBirth | 6 April 1880
Port Ellery | population | 84,000
Marlbury | population | 12,500
Sam Lee (painter) | birthplace | Marlbury
Sam Lee (engineer) | birthplace | Port Ellery
Hall A | capacity | 300
Art | teacher | Ann Roe
"""
FACTS = [
    Triple(*row.split(" | "), id=number, origin="facts.csv")
    for number, row in enumerate(ROWS.strip().splitlines(), 1)
]
