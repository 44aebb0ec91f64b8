@echo off
rem Runs the egg command from a release archive. JAVA_HOME picks the Java, and JAVA_OPTS adds options.
setlocal
set "EGG_JAVA=java"
if defined JAVA_HOME set "EGG_JAVA=%JAVA_HOME%\bin\java"
if exist "%~dp0..\runtime\bin\java.exe" set "EGG_JAVA=%~dp0..\runtime\bin\java"
"%EGG_JAVA%" --add-modules jdk.incubator.vector -XX:MaxRAMPercentage=75 %JAVA_OPTS% -cp "%~dp0..\lib\*" bio.egg.cli.Main %*
exit /b %ERRORLEVEL%
