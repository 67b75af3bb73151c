"""Papers and supplements as users and publishers have them: PDF, DOCX, spreadsheets and JATS."""
