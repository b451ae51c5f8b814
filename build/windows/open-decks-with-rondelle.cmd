@echo off
rem Open .rondelle files with Rondelle, where it now lies, for this user.
set "classes=HKCU\Software\Classes"
reg add "%classes%\.rondelle" /ve /d Rondelle.Deck /f
reg add "%classes%\Rondelle.Deck" /ve /d "Rondelle deck" /f
reg add "%classes%\Rondelle.Deck\DefaultIcon" /ve /d "\"%~dp0rondelle-app.exe\",0" /f
reg add "%classes%\Rondelle.Deck\shell\open\command" /ve /d "\"%~dp0rondelle-app.exe\" \"%%1\"" /f
pause
